package cli

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func holdCommand(a *commandLine) *cobra.Command {
	return a.legalHoldCommand("Queue %q is under a legal hold.", &cobra.Command{
		Use:   "hold QUEUE --reason TEXT",
		Short: "Put a queue under a legal hold",
		Long: `Put a queue under a legal hold: none of its jobs is deleted until it is released.
They still run, and are still copied to cold storage. To stop them running, use pause.

The hold covers a material number with and without its leading zeros. 'holds' lists those in force.`,
		Example: `  jobledger hold A000123 --reason "case 2031/17"`,
	})
}

func releaseCommand(a *commandLine) *cobra.Command {
	return a.legalHoldCommand("Released queue %q from its legal hold.", &cobra.Command{
		Use:     "release QUEUE",
		Short:   "End a queue's legal hold",
		Example: `  jobledger release A000123 --reason "case closed"`,
	})
}

// legalHoldCommand completes hold or release, whose name begins that of its mutation.
func (a *commandLine) legalHoldCommand(done string, cmd *cobra.Command) *cobra.Command {
	cmd.Args = arguments("QUEUE")
	reason := cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		if cmd.Name() == "hold" && strings.TrimSpace(*reason) == "" {
			return misuse("a legal hold needs a --reason, such as the case's number")
		}
		o, err := r.command(ctx, `mutation($name: String!, $reason: String!) {
			outcome: `+cmd.Name()+`Queue(name: $name, reason: $reason) { `+outcomeFields+` } }`,
			apicall.Variables{"name": args[0], "reason": *reason})
		if err != nil {
			return err
		}
		return r.report(o, fmt.Sprintf(done, args[0]))
	})
}

type holdView struct {
	Queue      string    `json:"queue"`
	Actor      string    `json:"actor"`
	Reason     string    `json:"reason"`
	Since      time.Time `json:"since"`
	HasHistory bool      `json:"hasHistory"`
}

func (h holdView) row() []string {
	remark := ""
	if !h.HasHistory {
		remark = "the queue has no history"
	}
	return []string{h.Queue, terminal.Time(h.Since), h.Actor, terminal.Shorten(h.Reason, cellLimit), remark}
}

func holdsCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{Use: "holds", Short: "List the legal holds in force", Example: "  jobledger holds", Args: arguments()}
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, _ []string) error {
		data, err := query[struct{ Holds []holdView }](ctx, r, `{ holds { queue actor reason since hasHistory } }`, nil)
		if err != nil {
			return err
		}
		a.noteLength("legal holds", len(data.Holds), false)
		return writeAll(newList(a.stdout, r.json, []string{"QUEUE", "SINCE", "ACTOR", "REASON", "REMARK"}, holdView.row), data.Holds)
	})
}

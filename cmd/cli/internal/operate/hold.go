package operate

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Hold(env *command.Env) *cobra.Command {
	return legalHoldCommand(env, "Queue %q is under a legal hold.", true, &cobra.Command{
		Use:   "hold QUEUE --reason TEXT",
		Short: "Put a queue under a legal hold",
		Long: `Put a queue under a legal hold: none of its jobs is deleted until it is released.
They still run, and are still copied to cold storage. To stop them running, use pause.

The hold covers a material number with and without its leading zeros. 'holds' lists those in force.`,
		Example: `  jobledger hold A000123 --reason "case 2031/17"`,
	})
}

func Release(env *command.Env) *cobra.Command {
	return legalHoldCommand(env, "Released queue %q from its legal hold.", false, &cobra.Command{
		Use:     "release QUEUE",
		Short:   "End a queue's legal hold",
		Example: `  jobledger release A000123 --reason "case closed"`,
	})
}

// legalHoldCommand completes hold or release, whose name begins that of its mutation.
func legalHoldCommand(env *command.Env, done string, needsReason bool, cmd *cobra.Command) *cobra.Command {
	cmd.Args = command.Arguments("QUEUE")
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		if needsReason && strings.TrimSpace(*reason) == "" {
			return command.Misuse("a legal hold needs a --reason, such as the case's number")
		}
		return r.Apply(ctx, fmt.Sprintf(done, args[0]), `mutation($name: String!, $reason: String!) {
			outcome: `+cmd.Name()+`Queue(name: $name, reason: $reason) { `+remote.OutcomeFields+` } }`,
			apiclient.Variables{"name": args[0], "reason": *reason})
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
	return []string{h.Queue, terminal.Time(h.Since), h.Actor, terminal.Shorten(h.Reason, remote.CellLimit), remark}
}

var holdList = listing[holdView]{
	plural: "legal holds", field: "holds",
	selection: "queue actor reason since hasHistory",
	header:    []string{"QUEUE", "SINCE", "ACTOR", "REASON", "REMARK"},
	row:       holdView.row,
}

func Holds(env *command.Env) *cobra.Command {
	return holdList.command(env, &cobra.Command{Use: "holds", Short: "List the legal holds in force", Example: "  jobledger holds"})
}

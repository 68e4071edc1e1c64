package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func init() {
	addCommand(holdCommand)
	addCommand(releaseCommand)
	addCommand(holdsCommand)
}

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
	cmd.GroupID, cmd.Args = groupChange, arguments("QUEUE")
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

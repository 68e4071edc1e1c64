package cli

import "github.com/spf13/cobra"

func init() { addCommand(archiveCommand) }

func archiveCommand(a *commandLine) *cobra.Command {
	return a.repairCommand(&cobra.Command{
		Use:   "archive [ID...]",
		Short: "Give jobs up, which releases their queues",
		Long: `Give unfinished jobs up, which releases their queues. Choose them by id or by filter.

A job that is running, or not yet at the head of its queue, is only flagged. It is
archived when its attempt fails or its turn comes, so nothing jumps ahead.`,
		Example: `  jobledger archive 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --reason "sent by mistake"
  jobledger archive --queue A000123 --state failed --reason "replaced by a later message"`,
	}, repair{mutation: "archiveJobs", done: "Archived or flagged", needsReason: true})
}

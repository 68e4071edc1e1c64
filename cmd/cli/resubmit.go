package cli

import "github.com/spf13/cobra"

func init() { addCommand(resubmitCommand) }

func resubmitCommand(a *app) *cobra.Command {
	return a.repairCommand(&cobra.Command{
		Use:   "resubmit [ID...]",
		Short: "Run finished jobs again, as copies at the end of their queues",
		Long: `Append copies of SUCCEEDED or ARCHIVED jobs to their queues, in the originals' order.

A copy runs after the messages that came later, and may undo them. The command
warns of that; --dry-run shows the warnings first.`,
		Example: `  jobledger resubmit 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --reason "the MES lost it"
  jobledger resubmit --type to-mes --created-from 2026-03-01 --reason "the MES was restored" --dry-run`,
	}, repair{mutation: "resubmitJobs", done: "Resubmitted", needsReason: true})
}

package cli

import "github.com/spf13/cobra"

func init() { addCommand(resubmitCommand) }

func resubmitCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "resubmit [ID...]",
		Short: "Run finished jobs again, as copies at the end of their queues",
		Long: `Append copies of SUCCEEDED or ARCHIVED jobs to their queues, in the originals' order.

A copy runs after the messages that came later, and would undo them. So a job is
refused if a later one of its type and queue has run or will run. Jobs that are
selected together do not supersede each other.`,
		Example: `  jobledger resubmit 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --reason "the MES lost it" --with-later
  jobledger resubmit --type to-mes --created-from 2026-03-01 --reason "the MES was restored" --dry-run`,
	}
	return a.repairCommand(cmd, repair{mutation: "resubmitJobs", done: "Resubmitted", needsReason: true, switches: map[string]*bool{
		"withLater":  cmd.Flags().Bool("with-later", false, "also copy the later jobs of each job's type and queue"),
		"allowStale": cmd.Flags().Bool("allow-stale", false, "copy a superseded job all the same"),
	}})
}

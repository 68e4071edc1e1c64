package cli

import "github.com/spf13/cobra"

func init() { addCommand(cancelCommand) }

func cancelCommand(a *commandLine) *cobra.Command {
	return a.repairCommand(&cobra.Command{
		Use:   "cancel [ID...]",
		Short: "End running attempts",
		Long: `End running attempts. Choose the jobs by id or by filter.

A cancelled job is FAILED, and blocks its queue until it is restarted or archived.`,
		Example: `  jobledger cancel 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60
  jobledger cancel --type report --reason "wrong month"`,
	}, repair{mutation: "cancelJobs", done: "Asked to cancel"})
}

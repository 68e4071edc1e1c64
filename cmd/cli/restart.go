package cli

import "github.com/spf13/cobra"

func init() { addCommand(restartCommand) }

func restartCommand(a *commandLine) *cobra.Command {
	return a.repairCommand(&cobra.Command{
		Use:   "restart [ID...]",
		Short: "Run failed, retrying or delayed jobs now",
		Long: `Run FAILED, BLACKLISTED, RETRYING or delayed jobs now, with fresh attempts.
Choose them by id or by filter.`,
		Example: `  jobledger restart 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60
  jobledger restart --state failed --type to-mes --reason "the MES is back" --dry-run`,
	}, repair{mutation: "restartJobs", done: "Restarted"})
}

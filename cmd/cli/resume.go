package cli

import "github.com/spf13/cobra"

func init() { addCommand(resumeCommand) }

func resumeCommand(a *commandLine) *cobra.Command {
	return a.switchCommand("Resumed", &cobra.Command{
		Use:   "resume " + switchUsage,
		Short: "End a pause",
		Long:  "End a pause. 'jobledger status' lists the pauses in force.",
		Example: `  jobledger resume executor --node plant-2
  jobledger resume queue A000123`,
	})
}

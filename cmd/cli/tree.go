package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

type constructor func(*commandLine) *cobra.Command

// commandGroups is every command, under its heading in the help. A command adds its own subcommands.
var commandGroups = []struct {
	title    string
	commands []constructor
}{
	{"Run and set up:", []constructor{
		serveCommand, agentCommand, demoCommand,
		configCommand, migrateCommand, tokenCommand,
	}},
	{"Look:", []constructor{
		jobsCommand, jobCommand, exportCommand,
		historyCommand, watchCommand,
		statusCommand, queuesCommand, agentsCommand, holdsCommand, resourcesCommand, schedulesCommand,
		auditCommand,
	}},
	{"Submit and repair:", []constructor{
		submitCommand, refusedCommand,
		restartCommand, cancelCommand, archiveCommand, resubmitCommand, editCommand,
		pauseCommand, resumeCommand, holdCommand, releaseCommand, limitCommand,
		housekeepingCommand, projectionsCommand,
	}},
	{"", []constructor{versionCommand}},
}

func (a *commandLine) commandTree() *cobra.Command {
	root := &cobra.Command{
		Use:   "jobledger",
		Short: "Background jobs in strict order per queue, with a complete history",
		Example: `  jobledger demo
  jobledger serve --no-auth
  jobledger submit SAP-I-01 material.xml --wait`,
		Version:       a.version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	for _, group := range commandGroups {
		if group.title != "" {
			root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		}
		for _, build := range group.commands {
			cmd := build(a)
			cmd.GroupID = group.title
			if !cmd.Runnable() {
				cmd.RunE = needSubcommand
			}
			root.AddCommand(cmd)
		}
	}
	return root
}

func needSubcommand(cmd *cobra.Command, args []string) error {
	var names []string
	for _, sub := range cmd.Commands() {
		names = append(names, sub.Name())
	}
	if len(args) > 0 {
		return misuse("%s has no command %q; it has: %s", cmd.Name(), args[0], strings.Join(names, ", "))
	}
	return misuse("%s needs one of these commands: %s", cmd.Name(), strings.Join(names, ", "))
}

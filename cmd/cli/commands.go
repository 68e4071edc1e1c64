package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/agent"
	"github.com/jobledger/jobledger/cmd/cli/internal/audit"
	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/demo"
	"github.com/jobledger/jobledger/cmd/cli/internal/history"
	"github.com/jobledger/jobledger/cmd/cli/internal/jobs"
	"github.com/jobledger/jobledger/cmd/cli/internal/operate"
	"github.com/jobledger/jobledger/cmd/cli/internal/serve"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/submit"
)

type constructor func(*command.Env) *cobra.Command

// commandGroups is every command, under its heading in the help. A command adds its own subcommands.
var commandGroups = []struct {
	title    string
	commands []constructor
}{
	{"Run and set up:", []constructor{
		serve.Command, agent.Command, demo.Command,
		setup.ConfigCommand, setup.MigrateCommand, setup.TokenCommand,
	}},
	{"Look:", []constructor{
		jobs.List, jobs.Show, jobs.Trace, jobs.Flows, jobs.Export, jobs.Rehearse,
		history.Command, history.Watch,
		operate.Status, operate.Queues, operate.Agents, operate.Holds, operate.Resources, operate.Schedules,
		audit.Command, history.Reads,
	}},
	{"Submit and repair:", []constructor{
		submit.Command, submit.Refused,
		jobs.Restart, jobs.Cancel, jobs.Archive, jobs.Resubmit, jobs.Edit, jobs.Reindex,
		operate.Pause, operate.Resume, operate.Hold, operate.Release, operate.Limit,
		operate.Housekeeping, operate.Projections,
	}},
	{"", []constructor{versionCommand}},
}

func commandTree(env *command.Env) *cobra.Command {
	root := &cobra.Command{
		Use:   "jobledger",
		Short: "Background jobs in strict order per queue, with a complete history",
		Example: `  jobledger demo
  jobledger serve --no-auth
  jobledger submit SAP-I-01 material.xml --wait`,
		Version:       env.Version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(env.Stdin)
	root.SetOut(env.Stdout)
	root.SetErr(env.Stderr)
	for _, group := range commandGroups {
		if group.title != "" {
			root.AddGroup(&cobra.Group{ID: group.title, Title: group.title})
		}
		for _, build := range group.commands {
			cmd := build(env)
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
		return command.Misuse("%s has no command %q; it has: %s", cmd.Name(), args[0], strings.Join(names, ", "))
	}
	return command.Misuse("%s needs one of these commands: %s", cmd.Name(), strings.Join(names, ", "))
}

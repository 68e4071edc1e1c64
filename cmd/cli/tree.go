package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// The headings of the help.
const (
	groupRun    = "run"
	groupLook   = "look"
	groupChange = "change"
)

type registration struct {
	parent string // a top-level command, or empty
	build  func(*commandLine) *cobra.Command
}

var registered []registration

// addCommand adds a top-level command. Each command's file calls it from init.
func addCommand(build func(*commandLine) *cobra.Command) { addSubcommand("", build) }

// addSubcommand adds a command below a top-level one. A parent needs no RunE.
func addSubcommand(parent string, build func(*commandLine) *cobra.Command) {
	registered = append(registered, registration{parent, build})
}

func (a *commandLine) commandTree() *cobra.Command {
	root := &cobra.Command{
		Use:   "jobledger",
		Short: "Background jobs in strict order per queue, with a complete history",
		Example: `  jobledger demo
  jobledger serve --no-auth
  jobledger submit SAP-I-01 material.xml --wait`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetIn(a.stdin)
	root.SetOut(a.stdout)
	root.SetErr(a.stderr)
	root.AddGroup(
		&cobra.Group{ID: groupRun, Title: "Run and set up:"},
		&cobra.Group{ID: groupLook, Title: "Look:"},
		&cobra.Group{ID: groupChange, Title: "Submit and repair:"},
	)
	parents := map[string]*cobra.Command{}
	for _, r := range registered {
		if r.parent == "" {
			cmd := r.build(a)
			parents[cmd.Name()] = cmd
			root.AddCommand(cmd)
		}
	}
	for _, r := range registered {
		if r.parent != "" {
			parents[r.parent].AddCommand(r.build(a))
		}
	}
	for _, cmd := range parents {
		if !cmd.Runnable() {
			cmd.RunE = needSubcommand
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

// arguments accepts exactly the named arguments. A last name that ends in "..." takes one or more.
func arguments(names ...string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		repeats := len(names) > 0 && strings.HasSuffix(names[len(names)-1], "...")
		switch {
		case len(args) < len(names):
			return fmt.Errorf("%s needs %s", cmd.Name(), strings.Join(names[len(args):], " "))
		case len(args) > len(names) && !repeats:
			return fmt.Errorf("%s did not expect the argument %q", cmd.Name(), args[len(names)])
		}
		return nil
	}
}

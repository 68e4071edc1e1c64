// Package cli is the jobledger command. A program that calls Main with its own
// job types is the full product with those types in it.
//
// Data goes to standard output; logs, progress and errors go to standard error.
// The exit status is 0 on success, 1 on failure and 2 on misuse.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
)

// Options is what a program adds to the jobledger command.
type Options struct {
	// Types are served beside the job types of the configuration file.
	Types []processors.Type
	// Projections are kept up to date beside the built-in read models.
	Projections []projections.Projection
}

// Main runs the command that os.Args names, and exits.
func Main(opts Options) {
	env := &command.Env{
		Version: version(), Types: opts.Types, Projections: opts.Projections,
		Stdin: os.Stdin, Stdout: os.Stdout, Stderr: os.Stderr, Getenv: os.Getenv,
	}
	go limitGarbage()
	os.Exit(run(context.Background(), env, os.Args[1:]))
}

func run(ctx context.Context, env *command.Env, args []string) int {
	root := commandTree(env)
	// Whatever fails before a command begins is a fault in how it was called.
	begun := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(env.ApplyVariables(cmd.Flags()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		begun = err == nil
		return err
	}
	root.SetArgs(append([]string{}, args...))
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintf(env.Stderr, "%s: %s\n", root.Name(), terminal.Lines(redact.Credentials(err.Error())))
	if _, misused := errors.AsType[command.MisuseError](err); misused || !begun {
		fmt.Fprintf(env.Stderr, "See '%s --help'.\n", cmd.CommandPath())
		return command.ExitMisuse
	}
	return command.ExitFailure
}

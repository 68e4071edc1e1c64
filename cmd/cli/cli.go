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
	a := &commandLine{
		version: version(), types: opts.Types, projections: opts.Projections,
		stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, getenv: os.Getenv,
	}
	go limitGarbage()
	os.Exit(a.run(context.Background(), os.Args[1:]))
}

func (a *commandLine) run(ctx context.Context, args []string) int {
	root := a.commandTree()
	// Whatever fails before a command begins is a fault in how it was called.
	begun := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := errors.Join(a.applyVariables(cmd.Flags()), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups())
		begun = err == nil
		return err
	}
	root.SetArgs(append([]string{}, args...))
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}
	fmt.Fprintf(a.stderr, "%s: %s\n", root.Name(), terminal.Lines(redact.Credentials(err.Error())))
	if _, misused := errors.AsType[misuseError](err); misused || !begun {
		fmt.Fprintf(a.stderr, "See '%s --help'.\n", cmd.CommandPath())
		return exitMisuse
	}
	return exitFailure
}

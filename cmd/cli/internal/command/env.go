// Package command is what every command stands on: its surroundings, its exit statuses, signals, and the flags that many share.
package command

import (
	"fmt"
	"io"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
)

// The exit statuses other than 0.
const (
	ExitFailure = 1
	ExitMisuse  = 2
)

// Env is one run of the program: all that a command may know of its surroundings.
type Env struct {
	Version string
	// Types and Projections are those that the program brings.
	Types       []processors.Type
	Projections []projections.Projection

	Stdin          io.Reader
	Stdout, Stderr io.Writer
	Getenv         func(string) string

	// JSON says that --json is given.
	JSON bool
}

// Note tells the user something that is not the command's data.
func (env *Env) Note(format string, args ...any) {
	fmt.Fprintln(env.Stderr, terminal.Line(fmt.Sprintf(format, args...)))
}

// Print writes a command's answer: the value with --json, and otherwise the text, which must be safe for a terminal.
func (env *Env) Print(value any, text string) error {
	if env.JSON {
		return terminal.JSON(env.Stdout, value)
	}
	_, err := fmt.Fprintln(env.Stdout, text)
	return err
}

// Done ends a command that has no data: with the value for --json, and otherwise with a note.
func (env *Env) Done(value any, format string, args ...any) error {
	if env.JSON {
		return terminal.JSON(env.Stdout, value)
	}
	env.Note(format, args...)
	return nil
}

// MisuseError is what Misuse returns.
type MisuseError struct{ error }

// Misuse is an error in the command line, which exits with status 2.
func Misuse(format string, args ...any) error {
	return MisuseError{fmt.Errorf(format, args...)}
}

// DefaultAddress is where a node listens, and where commands look for one.
const DefaultAddress = "127.0.0.1:8080"

// NoteLength says so when a list is empty or was cut short.
func (env *Env) NoteLength(plural string, n int, more bool) {
	switch {
	case n == 0:
		env.Note("No %s.", plural)
	case more:
		env.Note("There are more %s than the %s shown; --limit 0 lists all.", plural, terminal.Count(n))
	}
}

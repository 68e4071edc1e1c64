package cli

import (
	"fmt"
	"io"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
)

// The exit statuses other than 0.
const (
	exitFailure = 1
	exitMisuse  = 2
)

// commandLine is one run of the program: all that a command may know of its surroundings.
type commandLine struct {
	version string
	// types and projections are those that the program brings.
	types       []processors.Type
	projections []projections.Projection

	stdin          io.Reader
	stdout, stderr io.Writer
	getenv         func(string) string
}

// note tells the user something that is not the command's data.
func (a *commandLine) note(format string, args ...any) {
	fmt.Fprintln(a.stderr, terminal.Line(fmt.Sprintf(format, args...)))
}

type misuseError struct{ error }

// misuse is an error in the command line, which exits with status 2.
func misuse(format string, args ...any) error {
	return misuseError{fmt.Errorf(format, args...)}
}

// defaultAddress is where a node listens, and where commands look for one.
const defaultAddress = "127.0.0.1:8080"

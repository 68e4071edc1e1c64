package script

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/jobledger/jobledger/internal/redact"
)

// The end of the output that goes into an error.
const (
	tailBytes = 1024
	tailLines = 10
)

// stopped does not repeat its cause, which the caller knows and words better.
type stopped struct{ cause error }

func (stopped) Error() string   { return "the program was stopped" }
func (s stopped) Unwrap() error { return s.cause }

// tail keeps the end of what is written to it.
type tail struct {
	mask redact.Mask
	kept []byte
	cut  bool
}

func (t *tail) Write(p []byte) (int, error) {
	t.cut = t.cut || len(t.kept)+len(p) > tailBytes
	t.kept = append(t.kept, p[max(0, len(p)-tailBytes):]...)
	t.kept = t.kept[max(0, len(t.kept)-tailBytes):]
	return len(p), nil
}

// String returns the last line, and then the last lines if there are several. Lists show
// an error's first line, and a program tends to say last what went wrong.
func (t *tail) String() string {
	text := t.mask.Piece(string(t.kept), t.cut, false)
	lines := strings.Split(strings.TrimSpace(strings.ToValidUTF8(text, "\uFFFD")), "\n")
	if len(lines) == 1 {
		return lines[0]
	}
	return lines[len(lines)-1] + "\nThe output ended with:\n" + strings.Join(lines[max(0, len(lines)-tailLines):], "\n")
}

// addTo returns an error with the end of the output, or nil for none.
func (t *tail) addTo(err error) error {
	if err == nil {
		return nil
	}
	if text := t.String(); text != "" {
		return fmt.Errorf("%w: %s", err, text)
	}
	return err
}

// summary says how a program ended, and nothing of what it printed.
func summary(jobType string, err error) string {
	program := "the program of " + jobType
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return program + " ended with " + exit.String()
	}
	if _, ok := errors.AsType[stopped](err); ok {
		return program + " was stopped"
	}
	return redact.Join(program+" cannot be started", redact.Fault(err))
}

// explain adds what the system's own words for a script that cannot start leave out.
func explain(cmd *exec.Cmd, err error) error {
	if info, missing := os.Stat(cmd.Dir); cmd.Dir != "" && (missing != nil || !info.IsDir()) {
		return fmt.Errorf("cannot start %s: its working directory %s is no folder", cmd.Path, cmd.Dir)
	}
	path := cmd.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(cmd.Dir, path)
	}
	line, hint := firstLine(path), ""
	switch {
	case cmd.Err != nil || len(line) == 0:
	case os.IsPermission(err):
		hint = ". Make it executable"
	case bytes.HasPrefix(line, []byte("\uFEFF")):
		hint = ". It begins with a byte order mark; save it without"
	case !bytes.HasPrefix(line, []byte("#!")):
		hint = ". A script needs a first line such as #!/bin/sh"
	case bytes.HasSuffix(line, []byte("\r")):
		hint = ". Its lines end in CR LF; save it with LF"
	default:
		hint = fmt.Sprintf(". Its first line asks for %q", line[2:])
	}
	return fmt.Errorf("cannot start the command: %w%s", err, hint)
}

// firstLine is empty for a file that cannot be read.
func firstLine(path string) []byte {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 256))
	line, _, _ := bytes.Cut(start, []byte("\n"))
	return line
}

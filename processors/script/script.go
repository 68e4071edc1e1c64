// Package script is the processor exec, which runs a program in any language.
//
// The program reads the payload from standard input, and succeeds by exiting with 0.
// What it prints is the job's log. It inherits none of the node's secrets, and neither
// it nor its children outlive the attempt, the node or the node's lease.
package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

// inherited is the node's variables that a program gets.
var inherited = []string{
	"PATH", "HOME", "USER", "LANG", "LC_ALL", "LC_CTYPE", "TZ", "TMPDIR",
	"SystemRoot", "SystemDrive", "ComSpec", "PATHEXT", "TEMP", "TMP", "USERPROFILE",
}

// Options says what to run.
type Options struct {
	// Command is the program and its arguments; no shell reads them. A bare name is
	// looked up in the node's PATH, and any other relative one starts at Dir.
	Command []string
	// Dir is the working directory; the node's by default.
	Dir string
	// Env is further variables. Their values are masked in logs and errors.
	Env map[string]string
	// Secrets are masked too. The program does not get them.
	Secrets []string
}

type processor struct {
	command []string
	dir     string
	env     []string
	secrets []string // Options.Secrets, and the values of Options.Env
}

// New returns the processor. The program need not exist until a job runs.
func New(opts Options) (processors.Processor, error) {
	if len(opts.Command) == 0 || opts.Command[0] == "" {
		return nil, errors.New("the command is empty")
	}
	p := &processor{command: slices.Clone(opts.Command), dir: opts.Dir, secrets: slices.Clone(opts.Secrets)}
	for _, name := range inherited {
		if value, set := os.LookupEnv(name); set {
			p.env = append(p.env, name+"="+value)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(opts.Env)) {
		if name == "" || strings.Contains(name, "=") || strings.HasPrefix(name, "JOBLEDGER_JOB_") {
			return nil, fmt.Errorf("a variable cannot be named %.60q: a name has no =, and does not begin with JOBLEDGER_JOB_", name)
		}
		p.env = append(p.env, name+"="+opts.Env[name])
		p.secrets = append(p.secrets, opts.Env[name])
	}
	if slices.ContainsFunc(slices.Concat(p.command, p.env), func(text string) bool { return strings.ContainsRune(text, 0) }) {
		return nil, errors.New("the command or a variable holds a NUL character")
	}
	return p, nil
}

func (p *processor) Process(ctx context.Context, job *processors.Job) error {
	if skip, err := idoc.SkipTest(job); skip {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Dir = p.dir
	cmd.Env = append(slices.Clip(p.env),
		"JOBLEDGER_JOB_ID="+job.ID.String(),
		"JOBLEDGER_JOB_TYPE="+job.Type,
		"JOBLEDGER_JOB_QUEUE="+job.Queue,
		"JOBLEDGER_JOB_ATTEMPT="+strconv.Itoa(job.Attempt),
		"JOBLEDGER_JOB_FENCE="+strconv.FormatUint(job.Fence, 10),
		"JOBLEDGER_JOB_CONTENT_TYPE="+job.Payload.ContentType,
	)
	job.Hide(p.secrets...)
	last := tail{mask: redact.NewMask(p.secrets...)}
	err := run(ctx, cmd, job.Payload.Data, io.MultiWriter(job.Log(), &last))
	if err == nil {
		return nil
	}
	err = processors.WithSummary(err, summary(job.Type, err))
	if text := last.String(); text != "" {
		return fmt.Errorf("%w: %s", err, text)
	}
	return err
}

// Expansion is 1, since the payload is passed on as it is.
func (*processor) Expansion() int { return 1 }

// Package script is the processor exec, which runs a program in any language.
//
// The program reads the payload from standard input, and succeeds by exiting with 0.
// What it prints is the job's log. It inherits none of the node's secrets, and neither
// it nor its children outlive the attempt, the node or the node's lease.
//
// With [Options.Workers] the program outlives the attempt, and does one job after
// another: it reads a line of JSON for each, and answers with one.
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
	"github.com/jobledger/jobledger/internal/tracing"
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
	// Workers is how many long-lived programs do the jobs. Zero starts a program for each job.
	// Give the job type as much NodeConcurrency, so that its other jobs wait without a place on the node.
	Workers int
	// Map, if set, makes what the program gets in place of the payload.
	Map processors.Mapping
}

// The exit statuses that mean more than a failed attempt, as in sysexits.h.
const (
	exitPermanent   = 65
	exitUnavailable = 75
)

type processor struct {
	command []string
	dir     string
	env     []string
	secrets []string // Options.Secrets, and the values of Options.Env
	mapping processors.Mapping
	workers *pool // nil for a program per job
}

// New returns the processor. The program need not exist until a job runs.
// The processor is an io.Closer, which ends its workers before the node does.
func New(opts Options) (processors.Processor, error) {
	if len(opts.Command) == 0 || opts.Command[0] == "" {
		return nil, errors.New("the command is empty")
	}
	if opts.Workers < 0 || opts.Workers > MaxWorkers {
		return nil, fmt.Errorf("there cannot be %d workers; the limit is %d", opts.Workers, MaxWorkers)
	}
	p := &processor{command: slices.Clone(opts.Command), dir: opts.Dir, secrets: slices.Clone(opts.Secrets), mapping: opts.Map}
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
	if opts.Workers > 0 {
		p.workers = &pool{command: p.newCommand, mask: redact.NewMask(p.secrets...), turns: make(chan struct{}, opts.Workers)}
	}
	return p, nil
}

func (p *processor) newCommand() *exec.Cmd {
	cmd := exec.Command(p.command[0], p.command[1:]...)
	cmd.Dir = p.dir
	cmd.Env = append([]string{}, p.env...) // nil would pass on all of the node's
	return cmd
}

func (p *processor) Process(ctx context.Context, job *processors.Job) error {
	if skip, err := idoc.SkipTest(job); skip {
		return err
	}
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	job.Hide(p.secrets...)
	payload, err := p.mapping.Apply(ctx, job)
	if err != nil {
		return err
	}
	last := &tail{mask: redact.NewMask(p.secrets...)}
	log := io.MultiWriter(job.Log(), last)
	if p.workers == nil {
		return last.addTo(p.runOnce(ctx, job, payload, log))
	}
	answer, err := p.workers.run(ctx, job, payload, log)
	if err != nil {
		return last.addTo(err)
	}
	return answer.apply(ctx, job)
}

// runOnce starts the program for one job.
func (p *processor) runOnce(ctx context.Context, job *processors.Job, payload processors.Payload, log io.Writer) error {
	cmd := p.newCommand()
	cmd.Env = append(cmd.Env,
		"JOBLEDGER_JOB_ID="+job.ID.String(),
		"JOBLEDGER_JOB_TYPE="+job.Type,
		"JOBLEDGER_JOB_QUEUE="+job.Queue,
		"JOBLEDGER_JOB_ATTEMPT="+strconv.Itoa(job.Attempt),
		"JOBLEDGER_JOB_FENCE="+strconv.FormatUint(job.Fence, 10),
		"JOBLEDGER_JOB_CONTENT_TYPE="+payload.ContentType,
	)
	tracing.Inject(ctx, func(name, value string) { cmd.Env = append(cmd.Env, strings.ToUpper(name)+"="+value) })
	err := run(ctx, cmd, payload.Data, log)
	if err == nil {
		return nil
	}
	err = processors.WithSummary(err, summary(job.Type, err))
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		switch exit.ExitCode() {
		case exitPermanent:
			return processors.Permanent(err)
		case exitUnavailable:
			return processors.Unavailable(err, 0)
		}
	}
	return err
}

// Expansion is 1 where the payload is passed on as it is.
func (p *processor) Expansion() int {
	if p.workers == nil && p.mapping == nil {
		return 1
	}
	return processors.DefaultExpansion
}

// Close ends the workers, each once its job is done.
func (p *processor) Close() error {
	if p.workers != nil {
		p.workers.close()
	}
	return nil
}

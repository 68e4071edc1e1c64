// Package script is the processor exec, which runs a program in any language.
//
// The program reads the payload from standard input, and succeeds by exiting with 0.
// What it prints is the job's log. It inherits none of the node's secrets, and neither
// it nor its children outlive the attempt or the node.
package script

import (
	"bytes"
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
	"sync"
	"time"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

const (
	// termGrace is how long a program has between being asked to end and being killed.
	termGrace = 2 * time.Second
	// drainGrace bounds the wait for output that a process outside the group keeps open.
	drainGrace = 2 * time.Second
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
}

type processor struct {
	command []string
	dir     string
	env     []string
	secrets []string // the values of Options.Env
}

// New gives the processor. The program need not exist until a job runs.
func New(opts Options) (processors.Processor, error) {
	if len(opts.Command) == 0 || opts.Command[0] == "" {
		return nil, errors.New("the command is empty")
	}
	p := &processor{command: slices.Clone(opts.Command), dir: opts.Dir}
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

// run returns once the program has ended, and all that it left behind has been killed.
func run(ctx context.Context, cmd *exec.Cmd, input []byte, output io.Writer) error {
	// With a pipe of our own, Wait does not wait for children that hold it open.
	printed, printer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer printed.Close()
	defer printer.Close()
	cmd.Stdout, cmd.Stderr = printer, printer
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	group, err := startInGroup(cmd)
	if err != nil {
		_ = stdin.Close() // nothing was written
		return explain(cmd, err)
	}
	_ = printer.Close() // the program has its own copy

	var pipes sync.WaitGroup
	pipes.Go(func() {
		_, _ = io.Copy(stdin, bytes.NewReader(input)) // a program need not read its input
		_ = stdin.Close()
	})
	pipes.Go(func() { _, _ = io.Copy(output, printed) }) // ends when the pipe is closed, at either end
	exited := make(chan struct{})
	var exit error
	go func() { exit = cmd.Wait(); close(exited) }()
	select {
	case <-exited:
		err = exit
	case <-ctx.Done():
		group.terminate()
		select {
		case <-exited:
		case <-time.After(termGrace):
			group.kill()
			_ = cmd.Process.Kill() // in case it has left the group
			<-exited
		}
		// A program that exits with 0 on being told to stop has not done its work.
		err = stopped{context.Cause(ctx)}
	}
	group.close()
	defer time.AfterFunc(drainGrace, func() { _ = printed.Close() }).Stop()
	pipes.Wait()
	return err
}

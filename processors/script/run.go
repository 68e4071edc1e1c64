package script

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/jobledger/jobledger/internal/attempt"
)

const (
	// termGrace is how long a program has between being asked to end and being killed, if the node's lease lasts.
	termGrace = 2 * time.Second
	// drainGrace bounds the wait for output that a process outside the group keeps open.
	drainGrace = 2 * time.Second
)

// run returns once the program has ended, and all that it left behind has been killed.
func run(ctx context.Context, cmd *exec.Cmd, input []byte, output io.Writer) error {
	term := leaseTermOf(ctx)
	if term.over() {
		return attempt.ErrLeaseLost // the node has just thawed, and ctx is about to end
	}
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
	group, err := startInGroup(cmd, term.deadline)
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
	err = supervise(ctx, cmd, group, term)
	group.close()
	defer time.AfterFunc(drainGrace, func() { _ = printed.Close() }).Stop()
	pipes.Wait()
	return err
}

// supervise waits for the program. It asks it to end when ctx does, and kills it after the grace
// or at the deadline of the node's lease, whichever comes first: its queue may then move.
func supervise(ctx context.Context, cmd *exec.Cmd, group *group, term leaseTerm) error {
	exited := make(chan error, 1)
	go func() { exited <- cmd.Wait() }()
	kill := func() {
		group.kill()
		_ = cmd.Process.Kill() // in case it has left the group
	}
	done, overdue := ctx.Done(), term.timer()
	var graceOver <-chan time.Time
	var missed bool // a deadline, at which the group may have been killed without us
	for {
		select {
		case err := <-exited:
			switch {
			case done == nil && ctx.Err() != nil:
				// A program that exits with 0 on being told to stop has not done its work.
				return stopped{context.Cause(ctx)}
			case err != nil && (missed || term.over()):
				return fmt.Errorf("%w: %w", attempt.ErrLeaseLost, err)
			}
			return err
		case <-done:
			group.terminate()
			done, graceOver = nil, time.After(termGrace)
		case <-graceOver:
			kill()
		case <-overdue:
			missed = true
			kill()
		case <-term.renewed:
			next := leaseTermOf(ctx)
			group.killAt(next.deadline)
			missed = missed || term.over()
			term, overdue = next, next.timer()
		}
	}
}

// leaseTerm is the node's lease until its next renewal. It is zero where there is no lease.
type leaseTerm struct {
	deadline time.Time
	renewed  <-chan struct{}
}

func leaseTermOf(ctx context.Context) (term leaseTerm) {
	if lease, found := attempt.LeaseOf(ctx); found {
		term.deadline, term.renewed = lease.Deadline()
	}
	return term
}

func (t leaseTerm) over() bool { return !t.deadline.IsZero() && !time.Now().Before(t.deadline) }

func (t leaseTerm) timer() <-chan time.Time {
	if t.deadline.IsZero() {
		return nil
	}
	return time.After(time.Until(t.deadline))
}

package script

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"sync"
	"time"

	"github.com/jobledger/jobledger/internal/attempt"
)

const maxAnswerBytes = 16 << 20

var (
	errLongAnswer = fmt.Errorf("a line of its standard output is longer than the limit of %d MiB", maxAnswerBytes>>20)
	errNoAnswer   = errors.New("it ended without an answer")
)

// worker is one long-lived program. It serves one job at a time, and whoever holds it calls stop in the end.
type worker struct {
	lease    attempt.Lease // under which it runs; nil at an agent
	answered bool          // at least once

	files   []*os.File // all ends of its pipes
	stdin   *os.File
	unread  *os.File // the program's end of stdin
	stdout  *os.File
	stderr  *errorStream
	lines   chan []byte // of stdout; closed at its end
	long    bool        // stdout ended in a line that is too long; set before lines is closed
	end     context.CancelFunc
	ended   chan struct{} // closed when its whole group is dead
	exit    error         // set before ended is closed
	readers sync.WaitGroup
}

// startWorker starts a program that lives for as long as the lease of this attempt does. Log takes its standard error.
func startWorker(ctx context.Context, cmd *exec.Cmd, log io.Writer) (*worker, error) {
	w := &worker{lines: make(chan []byte, 1), ended: make(chan struct{})}
	for range 3 {
		reader, writer, err := os.Pipe()
		if err != nil {
			w.closeFiles()
			return nil, err
		}
		w.files = append(w.files, reader, writer)
	}
	w.unread, w.stdin = w.files[0], w.files[1]
	w.stdout = w.files[2]
	printer := w.files[3]
	w.stderr = newErrorStream(w.files[4], w.files[5], log)
	cmd.Stdin = w.unread
	cmd.Stdout = printer
	cmd.Stderr = w.stderr.writer

	life := context.Background() // not the attempt's context, which would keep its job in memory
	if lease, found := attempt.LeaseOf(ctx); found {
		w.lease, life = lease, attempt.WithLease(life, lease)
	}
	term := leaseTermOf(life)
	group, err := startInGroup(cmd, term.deadline)
	if err != nil {
		w.closeFiles()
		return nil, explain(cmd, err)
	}
	_ = printer.Close() // the program has its own copy

	life, w.end = context.WithCancel(life)
	go func() {
		defer close(w.ended)
		w.exit = supervise(life, cmd, group, term)
		group.close()
		// A process that has left the group may keep the pipe open.
		time.AfterFunc(drainGrace, func() { _ = w.stdout.Close() })
	}()
	w.readers.Go(w.stderr.copy)
	w.readers.Go(w.readLines)
	return w, nil
}

func (w *worker) readLines() {
	defer close(w.lines)
	lines := bufio.NewScanner(w.stdout)
	lines.Buffer(nil, maxAnswerBytes)
	for lines.Scan() {
		if line := bytes.TrimSpace(lines.Bytes()); len(line) > 0 {
			w.lines <- bytes.Clone(line)
		}
	}
	w.long = errors.Is(lines.Err(), bufio.ErrTooLong)
}

// unfit says why an idle worker cannot take a job, or returns "" if it can.
func (w *worker) unfit(ctx context.Context) string {
	if lease, _ := attempt.LeaseOf(ctx); lease != w.lease {
		return "ran under an earlier lease of the node"
	}
	select {
	case _, open := <-w.lines:
		if open || w.long {
			return "wrote to standard output while it had no job"
		}
		return "ended while it had no job"
	default:
		return ""
	}
}

// ask sends a line, and returns the next one that the worker prints. After an error the worker must be stopped.
func (w *worker) ask(ctx context.Context, request []byte) ([]byte, error) {
	sent := make(chan struct{})
	w.readers.Go(func() {
		defer close(sent)
		_, _ = w.stdin.Write(request) // it fails only once the worker has been stopped
	})
	select {
	case <-ctx.Done():
		return nil, stopped{context.Cause(ctx)}
	case line, open := <-w.lines:
		switch {
		case open:
			return line, nil
		case w.long:
			return nil, errLongAnswer
		}
	}
	// Its output is closed, so it is ending or of no more use.
	select {
	case <-w.ended:
	case <-ctx.Done():
		return nil, stopped{context.Cause(ctx)}
	case <-time.After(termGrace):
		return nil, errors.New("it closed its standard output")
	}
	if w.answered && w.leftUnread(sent) == int64(len(request)) {
		return nil, errNotRead
	}
	if w.exit == nil {
		return nil, errNoAnswer
	}
	return nil, fmt.Errorf("%w: %w", errNoAnswer, w.exit)
}

// errNotRead says that a worker ended between two jobs, too late for unfit to see.
var errNotRead = errors.New("it ended before it read the job")

// leftUnread returns how many bytes of its input a dead worker never read.
func (w *worker) leftUnread(sent <-chan struct{}) int64 {
	w.readers.Go(func() {
		<-sent
		_ = w.stdin.Close()
	})
	count, _ := io.Copy(io.Discard, w.unread) // too small a count only costs the attempt
	return count
}

// stop ends the worker's process group, and returns once all of its standard error is in the log.
func (w *worker) stop() {
	w.end()
	<-w.ended
	w.stderr.flush()
	w.closeFiles()
	for range w.lines { // so that their reader can end
	}
	w.readers.Wait()
}

func (w *worker) closeFiles() {
	for _, file := range w.files {
		_ = file.Close() // some are closed already
	}
}

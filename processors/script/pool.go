package script

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

const (
	// MaxWorkers bounds [Options.Workers].
	MaxWorkers = 256

	// After each further failure in a row, a new worker starts this much later, up to the maximum.
	startDelayStep = 100 * time.Millisecond
	maxStartDelay  = 2 * time.Second
	quotedBytes    = 200 // of a line that is no answer
)

// pool is a job type's workers. One is started only for a job that finds none idle.
type pool struct {
	command func() *exec.Cmd
	mask    redact.Mask
	turns   chan struct{} // holds a value for each job that has a worker

	mu       sync.Mutex
	idle     []*worker
	failures int // of workers, since the last answer
	closed   bool
}

// run has a worker do a job. If the worker does not answer, that is the error, and it is replaced.
func (p *pool) run(ctx context.Context, job *processors.Job, payload processors.Payload, log io.Writer) (answer, error) {
	resume := attempt.PauseTimeout(ctx)
	select {
	case p.turns <- struct{}{}:
		resume()
		defer func() { <-p.turns }()
	case <-ctx.Done():
		resume()
		return answer{}, context.Cause(ctx)
	}
	request, err := requestLine(ctx, job, payload)
	if err != nil {
		return answer{}, err
	}
	for {
		w, err := p.take(ctx, job, log)
		if err != nil {
			p.countFailure()
			return answer{}, processors.WithSummary(err, summary(job.Type, err))
		}
		a, err := p.exchange(ctx, w, job, request)
		if err == nil {
			w.stderr.flush()
			p.giveBack(w)
			return a, nil
		}
		w.stop()
		if !errors.Is(err, errNotRead) {
			p.countFailure()
			return answer{}, err
		}
	}
}

func (p *pool) exchange(ctx context.Context, w *worker, job *processors.Job, request []byte) (answer, error) {
	line, err := w.ask(ctx, request)
	if _, isStopped := errors.AsType[stopped](err); isStopped {
		return answer{}, processors.WithSummary(err, summary(job.Type, err))
	}
	if err != nil {
		return answer{}, redact.Own(fmt.Errorf("the worker of %s failed: %w", job.Type, err))
	}
	a, err := parseAnswer(line, job)
	if err != nil {
		words := fmt.Sprintf("the worker of %s printed a line that is no answer", job.Type)
		start := p.mask.Piece(string(line[:min(len(line), quotedBytes)]), false, len(line) > quotedBytes)
		return a, processors.WithSummary(fmt.Errorf("%s: %w. The line begins %#q", words, err, start), words)
	}
	return a, nil
}

// take returns an idle worker that is fit for a job, or else a new one. Its standard error goes to log.
func (p *pool) take(ctx context.Context, job *processors.Job, log io.Writer) (*worker, error) {
	resume := attempt.PauseTimeout(ctx)
	defer resume()
	if leaseTermOf(ctx).over() {
		return nil, attempt.ErrLeaseLost // the node has just thawed, and ctx is about to end
	}
	for w := p.takeIdle(); w != nil; w = p.takeIdle() {
		why := w.unfit(ctx)
		if why == "" {
			w.stderr.sendTo(log)
			return w, nil
		}
		w.stop()
		job.Logf("[a worker %s, and was replaced]", why)
	}
	select {
	case <-time.After(p.startDelay()):
		return startWorker(ctx, p.command(), log)
	case <-ctx.Done():
		return nil, stopped{context.Cause(ctx)}
	}
}

func (p *pool) takeIdle() *worker {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.idle) == 0 {
		return nil
	}
	w := p.idle[0]
	p.idle = p.idle[1:]
	return w
}

func (p *pool) giveBack(w *worker) {
	w.answered = true
	p.mu.Lock()
	p.failures = 0
	closed := p.closed
	if !closed {
		p.idle = append(p.idle, w)
	}
	p.mu.Unlock()
	if closed {
		w.stop()
	}
}

func (p *pool) countFailure() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.failures++
}

func (p *pool) startDelay() time.Duration {
	p.mu.Lock()
	defer p.mu.Unlock()
	return min(time.Duration(max(p.failures-1, 0))*startDelayStep, maxStartDelay)
}

// close ends the idle workers now, and each busy one after its job.
func (p *pool) close() {
	p.mu.Lock()
	idle := p.idle
	p.idle, p.closed = nil, true
	p.mu.Unlock()
	var stopping sync.WaitGroup
	for _, w := range idle {
		stopping.Go(w.stop)
	}
	stopping.Wait()
}

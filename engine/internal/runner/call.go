package runner

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

// stopGrace is how long a processor may go on after its context has ended.
const stopGrace = 5 * time.Second

var (
	errTimedOut = errors.New("timed out")
	errDeaf     = errors.New("the processor did not return")
	errExited   = redact.Own(errors.New("the processor ended its goroutine without returning"))
	errTooLate  = errors.New("the job's transaction may be used only until the processor returns")
)

// outcome is what came of calling a processor.
type outcome struct {
	err    error
	cause  error // why its context had ended, if it had
	record *attempt.Record
}

func (o outcome) abandoned() bool { return errors.Is(o.err, errDeaf) }

// call runs the processor for tasks of one type, and hands their outcomes to then, exactly
// once. Several go to it as a batch, under the first one's context, and end alike. If the
// processor outlasts its context by the grace, then is called on another goroutine,
// and this one is the only kind that nobody waits for. A shared call is asked to
// end sooner, but is given up no sooner.
func (r *Runner) call(tasks []*task, tx *lazyTx, shared bool, then func([]outcome)) {
	outcomes, jobs := make([]outcome, len(tasks)), make([]*processors.Job, len(tasks))
	for i := range outcomes {
		outcomes[i].record = &attempt.Record{Begin: tx.begin}
	}
	end := func(err, cause error) {
		for i := range outcomes {
			outcomes[i].err, outcomes[i].cause = err, cause
		}
		then(outcomes)
	}
	for i, t := range tasks {
		job, err := r.job(t)
		if err == nil {
			err = context.Cause(t.ctx)
		}
		if err != nil {
			end(err, context.Cause(t.ctx))
			return
		}
		t.record.Store(outcomes[i].record)
		jobs[i] = attempt.Bind(&job, outcomes[i].record)
	}

	jobType := r.Types[jobs[0].Type]
	ctx, cancel := context.WithTimeoutCause(tasks[0].ctx, jobType.Timeout, errTimedOut)
	var settled atomic.Bool
	settle := func(err error) {
		if settled.CompareAndSwap(false, true) {
			cause := context.Cause(ctx)
			cancel()
			end(err, cause)
		}
	}
	unwatch := context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, func() { settle(errDeaf) }) })
	asked := ctx
	if shared {
		var release context.CancelFunc
		asked, release = context.WithTimeout(ctx, sharedTimeout)
		defer release()
	}
	process(asked, jobType.Processor, jobs, func(err error) {
		unwatch()
		settle(err)
	})
}

// await is a shared call, whose caller waits for the outcomes.
func (r *Runner) await(tasks []*task, tx *lazyTx) []outcome {
	done := make(chan []outcome, 1)
	go r.call(tasks, tx, true, func(outcomes []outcome) { done <- outcomes })
	return <-done
}

func process(ctx context.Context, processor processors.Processor, jobs []*processors.Job, returned func(error)) {
	err := errExited
	defer func() {
		if cause := recover(); cause != nil {
			err = attempt.Panicked(jobs[0].Type, cause)
			jobs[0].Logf("%v\n\n%s", err, debug.Stack())
		}
		returned(err)
	}()
	var returnedErr error
	if batcher, ok := processor.(processors.Batcher); ok && len(jobs) > 1 {
		returnedErr = batcher.ProcessBatch(ctx, jobs)
	} else {
		returnedErr = processor.Process(ctx, jobs[0])
	}
	if returnedErr != nil {
		_ = returnedErr.Error() // a nil pointer in an error panics here, where that is the job's failure
	}
	err = returnedErr
}

// lazyTx is a transaction that is opened on first use.
type lazyTx struct {
	runner *Runner

	mu     sync.Mutex
	tx     attempt.Transaction
	closed bool
}

func (l *lazyTx) begin(ctx context.Context) (attempt.Tx, error) {
	l.mu.Lock()
	tx, closed := l.tx, l.closed
	l.mu.Unlock()
	if closed {
		return nil, errTooLate
	}
	if tx != nil {
		return userTx{tx}, nil
	}
	// Not under the lock: this waits out an outage, and close must not.
	tx, err := l.runner.Effects.Begin(ctx, l.runner.Run)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	adopted := l.tx == nil && !l.closed
	if adopted {
		l.tx = tx
	}
	l.mu.Unlock()
	if !adopted {
		tx.Rollback(ctx)
	}
	return l.begin(ctx)
}

// userTx hides the methods that end a transaction, even from a type assertion.
type userTx struct{ attempt.Tx }

// close gives the transaction, if one was opened, and lets no other be.
func (l *lazyTx) close() attempt.Transaction {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	return l.tx
}

package runner

import (
	"context"
	"errors"
	"sync"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

var errTooLate = errors.New("the job's transaction may be used only until the processor returns")

// lazyTx is a transaction that is opened on first use.
type lazyTx struct {
	runner *Runner
	// open has an entry for each transaction of the job type. It has less room than
	// the pool has connections, so that a type which hangs leaves some to the others.
	open chan struct{}

	mu     sync.Mutex
	call   context.Context // of the processor that may use it
	tx     attempt.Transaction
	closed bool
}

func (r *Runner) newTx(jobType string) *lazyTx {
	return &lazyTx{runner: r, open: r.transactions[jobType]}
}

// lend comes before each call of a processor.
func (l *lazyTx) lend(call context.Context) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.call = call
}

func (l *lazyTx) begin(ctx context.Context) (attempt.Tx, error) {
	l.mu.Lock()
	call, tx, closed := l.call, l.tx, l.closed
	l.mu.Unlock()
	if closed {
		return nil, errTooLate
	}
	if tx != nil {
		return userTx{tx}, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// Not under the lock: this waits out an outage, and close must not.
	tx, err := l.connect(ctx, call)
	if err != nil {
		// Even if the processor has set a deadline of its own, the wait is not the job's fault.
		return nil, processors.Unavailable(redact.Prefix("wait for a connection for the job's transaction", err), 0)
	}
	l.mu.Lock()
	adopted := l.tx == nil && !l.closed
	if adopted {
		l.tx = tx
	}
	l.mu.Unlock()
	if !adopted {
		tx.Rollback(ctx)
		<-l.open
	}
	return l.begin(ctx)
}

// connect waits for a connection. That time does not count towards the call's timeout.
func (l *lazyTx) connect(ctx, call context.Context) (attempt.Transaction, error) {
	resume := attempt.PauseTimeout(call)
	defer resume()
	select {
	case l.open <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	tx, err := l.runner.Effects.Begin(ctx, l.runner.Run)
	if err != nil {
		<-l.open
	}
	return tx, err
}

// userTx hides the methods that end a transaction, even from a type assertion.
type userTx struct{ attempt.Tx }

// close returns the transaction, if one was opened, and lets no other be. It is called once.
func (l *lazyTx) close() attempt.Transaction {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	if l.tx != nil {
		<-l.open
	}
	return l.tx
}

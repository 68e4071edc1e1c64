package postgres

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// replyTimeout is how long a try may take before its connection is given up.
const replyTimeout = 30 * time.Second

// appender is a node's one writer. It gathers whatever arrived while its last
// write was in flight and sends that as one batch. Only crowds ever wait longer.
type appender struct {
	id     uuid.UUID
	number atomic.Int64 // of the latest batch
	pool   *pgxpool.Pool
	tail   *tail
	logger *slog.Logger
	warned atomic.Bool
	hints  hinting
	crowds crowds
	own    ownRun
	append procedure

	mu      sync.Mutex
	waiting []*call // each has a caller that waits for it, which bounds them
	wake    chan struct{}
}

func (a *appender) enqueue(c *call) {
	a.mu.Lock()
	a.waiting = append(a.waiting, c)
	a.mu.Unlock()
	select {
	case a.wake <- struct{}{}:
	default:
	}
}

// pending drops the calls whose callers have left, and reports whether any remain.
func (a *appender) pending() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.waiting = slices.DeleteFunc(a.waiting, func(c *call) bool { return c.ctx.Err() != nil })
	return len(a.waiting) > 0
}

func (a *appender) holdUntil() time.Time {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.crowds.holdUntil(a.waiting, time.Now())
}

func (a *appender) gather() (b *batch) {
	a.mu.Lock()
	defer a.mu.Unlock()
	b, a.waiting = a.crowds.gather(a.waiting, time.Now())
	b.hint = a.hints.with(b, time.Now())
	return b
}

func (a *appender) run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for ctx.Err() == nil {
		pending := a.pending()
		held := a.holdUntil()
		if pending && held.IsZero() {
			a.write(ctx)
			continue
		}
		if a.hints.take(time.Now()) {
			a.hint(ctx)
		}
		var due <-chan time.Time
		if at := earlier(held, a.hints.due); !at.IsZero() {
			timer.Reset(time.Until(at))
			due = timer.C
		}
		select {
		case <-a.wake:
		case <-due:
		case <-ctx.Done():
		}
	}
}

// write sends one batch until its outcome is known. The batch is gathered only
// once there is a connection, so that a caller who gives up during an outage
// leaves nothing behind.
func (a *appender) write(ctx context.Context) {
	var b *batch
	var arguments [][]byte
	known := a.tail.head()
	outcome, err := retry.Forever(ctx, a.logger, "append to the ledger", func() (outcome, error) {
		conn, err := a.pool.Acquire(ctx)
		if b == nil && !a.pending() {
			if err == nil {
				conn.Release()
			}
			return outcome{}, nil
		}
		if err != nil {
			return outcome{}, err
		}
		defer conn.Release()
		if b == nil {
			b = a.gather()
			arguments = a.append.lay(b, a.id, a.number.Add(1), known, &a.own)
		}
		if err := a.tail.failure(); err != nil {
			return outcome{}, retry.Stop(err)
		}
		return a.send(ctx, conn, arguments)
	})
	switch {
	case b == nil:
		return
	case ctx.Err() != nil:
		err = ledger.ErrClosed
	case err == nil:
		err = a.tail.observe(known, outcome.head)
	}
	if err != nil {
		b.fail(fmt.Errorf("append to the ledger: %w", err))
		return
	}
	written := b.settle(outcome)
	a.own.extend(outcome.head, b, written)
	a.tail.extend(outcome.head, written)
	a.crowds.note(b, time.Now())
	b.answer()
}

func (a *appender) send(ctx context.Context, conn *pgxpool.Conn, arguments [][]byte) (outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	a.warned.Store(false)
	o, err := a.append.call(ctx, conn.Conn(), arguments)
	if err == nil && a.warned.Load() {
		err = errors.New("the wait for a standby was cancelled, so the commit may not be replicated")
	}
	return o, unlessPassing(err)
}

// notice watches for the warning by which PostgreSQL reports success for a
// commit that no standby has confirmed. Its text is translated; its source is not.
func (a *appender) notice(_ *pgconn.PgConn, n *pgconn.Notice) {
	if n.Routine == "SyncRepWaitForLSN" {
		a.warned.Store(true)
	}
}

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
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/retry"
)

// replyTimeout is how long a try may take before its connection is given up.
const replyTimeout = 30 * time.Second

// appender is a node's one writer. It gathers whatever arrived while its last
// write was in flight and sends that as one batch. Only throttled submissions ever wait longer.
type appender struct {
	id       uuid.UUID
	number   atomic.Int64 // of the latest batch
	pool     *pgxpool.Pool
	tail     *tail
	logger   *slog.Logger
	warned   atomic.Bool
	hints    hinting
	throttle throttle
	own      ownRun
	append   procedure
	reached  reachedFile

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
	return a.throttle.holdUntil(a.waiting, time.Now())
}

func (a *appender) gather() (b *batch) {
	a.mu.Lock()
	defer a.mu.Unlock()
	b, a.waiting = a.throttle.gather(a.waiting, time.Now())
	b.hint = a.hints.with(b, time.Now())
	return b
}

func (a *appender) run(ctx context.Context) {
	timer := time.NewTimer(0)
	defer timer.Stop()
	defer a.reached.close()
	for ctx.Err() == nil {
		pending := a.pending()
		held := a.holdUntil()
		if pending && held.IsZero() {
			a.write(ctx, nil)
			continue
		}
		if kind := a.hints.take(time.Now()); kind != noHint {
			a.hint(ctx, kind)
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

// write sends one batch until its outcome is known. Without one, it gathers the batch only
// once there is a connection, so that a caller who gives up during an outage leaves nothing behind.
func (a *appender) write(ctx context.Context, b *batch) {
	var arguments [][]byte
	known := a.tail.head()
	err := retry.Do(ctx, a.logger, "append to the ledger", func() error {
		conn, err := a.pool.Acquire(ctx)
		if err == nil {
			defer conn.Release()
		}
		if b == nil && !a.pending() {
			return nil
		}
		if err != nil {
			return err
		}
		if b == nil {
			b = a.gather()
		}
		if arguments == nil {
			b.firstSent = time.Now()
			arguments = a.append.lay(b, a.id, a.number.Add(1), known, &a.own)
		}
		return a.try(ctx, conn.Conn(), b, arguments, known)
	})
	switch {
	case b == nil:
	case err == nil:
		a.throttle.note(b, time.Now())
		b.answer()
	case ctx.Err() != nil:
		b.fail(fmt.Errorf("append to the ledger: %w", ledger.ErrClosed))
	case !pg.IsDataError(err):
		b.fail(fmt.Errorf("append to the ledger: %w", err))
	case len(b.calls) == 1:
		b.fail(rejection(err))
	default: // the calls at fault are found by halving
		for _, half := range b.halves() {
			a.write(ctx, half)
		}
	}
}

// rejection names the rule that a commit broke. It leaves out the server's own words, which may quote the commit.
func rejection(err error) error {
	pgErr, _ := errors.AsType[*pgconn.PgError](err)
	if pgErr.ConstraintName != "" {
		return fmt.Errorf("%w: it breaks the constraint %q (SQLSTATE %s)", ledger.ErrRejected, pgErr.ConstraintName, pgErr.Code)
	}
	return fmt.Errorf("%w with SQLSTATE %s; the server's log has the cause", ledger.ErrRejected, pgErr.Code)
}

// try sends a batch on one connection, and settles it. A server that is new to this process is reconciled with first.
func (a *appender) try(ctx context.Context, conn *pgx.Conn, b *batch, arguments [][]byte, known domain.Position) error {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	for {
		if err := a.tail.failure(); err != nil {
			return retry.Stop(err)
		}
		era := a.tail.logEnd().Era
		o, err := a.send(ctx, conn, era, arguments)
		switch {
		case pg.HasCode(err, otherEraCode), err == nil && o.head < known:
			if err := a.tail.reconcile(ctx, conn, toWrite); err != nil && !errors.Is(err, ledger.ErrForked) {
				return err
			}
		case pg.IsPermanent(err):
			return retry.Stop(err)
		case err != nil:
			return err
		default:
			return a.settle(b, era, o)
		}
	}
}

func (a *appender) send(ctx context.Context, conn *pgx.Conn, era int64, arguments [][]byte) (outcome, error) {
	a.warned.Store(false)
	o, err := a.append.call(ctx, conn, era, arguments)
	if err == nil && a.warned.Load() {
		err = errors.New("the wait for a standby was cancelled, so the commit may not be replicated")
	}
	return o, err
}

// settle takes an outcome, unless it comes from a server that has since been replaced.
func (a *appender) settle(b *batch, era int64, o outcome) error {
	written := b.settle(o)
	if len(o.refused) > 0 || hintFor(b) == newsHint {
		a.tail.urgentNews.Add(1) // extend wakes the followers
	}
	reached, taken := a.tail.extend(era, o, written)
	if !taken {
		b.unsettle()
		return errOtherEra
	}
	if len(written) > 0 {
		a.tail.forgetWritesBefore(b.firstSent)
	}
	a.own.extend(o.head, b, written)
	a.reached.note(reached)
	return nil
}

// notice watches for the warning by which PostgreSQL reports success for a
// commit that no standby has confirmed. Its text is translated; its source is not.
func (a *appender) notice(_ *pgconn.PgConn, n *pgconn.Notice) {
	if n.Routine == "SyncRepWaitForLSN" {
		a.warned.Store(true)
	}
}

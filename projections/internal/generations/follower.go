package generations

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// A stopped projection tries again after a pause that doubles between these.
	shortestStop, longestStop = 250 * time.Millisecond, 30 * time.Second
	// swapPause lets queries through between two tries for the views' locks.
	swapPause = time.Second
)

var (
	errMoved   = errors.New("somebody else has moved the checkpoint")
	errRetired = errors.New("the generation is retired")
)

// fault is an error of the projection's own, which stops it.
type fault struct{ error }

func (f fault) Unwrap() error { return f.error }

// follower feeds the log to one generation.
type follower struct {
	*Keeper
	spec   Spec
	begin  string
	logger *slog.Logger
	stop   context.CancelFunc

	generation // as last read or written
	fold       Fold
	analyzed   bool
	reached    atomic.Uint64 // the position, for other goroutines
}

func newFollower(k *Keeper, spec Spec, id key, run string) *follower {
	return &follower{
		Keeper: k, spec: spec, generation: generation{key: id},
		logger: k.logger.With("projection", spec.Name, "generation", id.number),
		begin: fmt.Sprintf("BEGIN ISOLATION LEVEL READ COMMITTED; %s; %s; SET LOCAL search_path = %s; %s",
			lease.TagSQL(run), projecting, id.schema(), spec.Settings),
	}
}

// keep follows until ctx ends, the generation is retired, or the log cannot be followed.
func (f *follower) keep(ctx context.Context) error {
	pause := shortestStop
	for {
		stop, err := retry.Forever(ctx, f.logger, "update the projection", func() (fault, error) {
			err := f.follow(ctx)
			if errors.Is(err, history.ErrUnreadable) && ctx.Err() == nil {
				err = fault{err} // so that whoever waits for the rebuild learns of it
			}
			if stop, ok := errors.AsType[fault](err); ok {
				return stop, f.record(ctx, f.key, f.position, stop.Error())
			}
			err = loggable(err)
			if errors.Is(err, errRetired) || errors.Is(err, ledger.ErrRewound) || errors.Is(err, ledger.ErrClosed) {
				err = retry.Stop(err)
			}
			return fault{}, err
		})
		if err != nil {
			return err
		}
		if f.stopped != domain.CleanText(stop.Error()) {
			pause = shortestStop
			f.logger.Error("the projection has stopped", "position", f.position, "error", loggable(stop.error))
		}
		if err := retry.Sleep(ctx, pause); err != nil {
			return err
		}
		pause = min(2*pause, longestStop)
	}
}

// follow goes on from the stored checkpoint until something fails.
func (f *follower) follow(ctx context.Context) error {
	for {
		stored, err := f.row(ctx, f.pool, "")
		if err != nil {
			return err
		}
		f.generation = stored
		f.fold = f.newFold()
		f.reached.Store(uint64(f.position))
		if f.stage == building {
			err = f.build(ctx)
		} else {
			err = f.keepUp(ctx)
		}
		if err != nil && !errors.Is(err, errMoved) {
			return err
		}
	}
}

func (f *follower) row(ctx context.Context, db pg.Querier, lock string) (generation, error) {
	found, err := read(ctx, db, `WHERE projection = $1 AND number = $2 AND stage <> 'retired' `+lock, f.projection, f.number)
	if err != nil {
		return generation{}, err
	}
	if len(found) == 0 {
		return generation{}, errRetired
	}
	return found[0], nil
}

func (f *follower) receive(ctx context.Context, batch decoded) error {
	switch n := len(batch.commits); {
	case batch.unreadable == nil && (batch.through > f.position || (f.stopped != "" && f.stage == live)):
		return f.advance(ctx, batch.commits, batch.through)
	case batch.unreadable != nil && n > 0:
		if err := f.advance(ctx, batch.commits, batch.commits[n-1].Position); err != nil {
			return err
		}
	}
	return batch.unreadable
}

// advance applies commits and moves the checkpoint. If the projection refuses them,
// it goes on by halves, so as to stop just before the commit that is to blame.
func (f *follower) advance(ctx context.Context, commits []domain.Commit, through domain.Position) error {
	err := f.commit(ctx, func(tx pgx.Tx) (domain.Position, error) {
		return through, asFault(ctx, tx, f.apply(ctx, tx, commits, false))
	})
	if err == nil {
		return nil
	}
	stop, refused := errors.AsType[fault](err)
	switch half := len(commits) / 2; {
	case !refused || len(commits) == 0:
		return err
	case half == 0:
		return fault{fmt.Errorf("the commit at position %d of stream %q cannot be applied: %w", commits[0].Position, commits[0].Stream, stop.error)}
	default:
		if err := f.advance(ctx, commits[:half], commits[half-1].Position); err != nil {
			return err
		}
		return f.advance(ctx, commits[half:], through)
	}
}

// transact runs work with the checkpoint locked, provided that it is where this follower left it.
func (f *follower) transact(ctx context.Context, lock string, work func(pgx.Tx) error) error {
	if !f.spec.Urgent {
		endTurn, err := f.takeTurn(ctx)
		if err != nil {
			return err
		}
		defer endTurn()
	}
	begin := f.begin
	if f.bulk { // nobody reads it, and what a crash takes back is done again
		begin += "; SET LOCAL synchronous_commit = off"
	}
	err := pgx.BeginTxFunc(ctx, f.pool, pgx.TxOptions{BeginQuery: begin}, func(tx pgx.Tx) error {
		stored, err := f.row(ctx, tx, lock)
		if err != nil {
			return err
		}
		if stored.position != f.position || stored.stage != f.stage || stored.bulk != f.bulk {
			return errMoved
		}
		return work(tx)
	})
	const brokenConstraint = "23" // a deferred one shows only at the commit
	if _, known := errors.AsType[fault](err); !known && pg.HasClass(err, brokenConstraint) {
		return fault{err}
	}
	return err
}

// commit runs write, and moves the checkpoint to the position that it returns in the same transaction.
func (f *follower) commit(ctx context.Context, write func(pgx.Tx) (domain.Position, error)) error {
	var through domain.Position
	err := f.transact(ctx, "FOR UPDATE", func(tx pgx.Tx) (err error) {
		if through, err = write(tx); err != nil {
			return err
		}
		return f.moveCheckpoint(ctx, tx, through)
	})
	if err != nil {
		f.fold = f.newFold()
		return err
	}
	f.position, f.stopped = through, ""
	f.reached.Store(uint64(through))
	return nil
}

func (f *follower) moveCheckpoint(ctx context.Context, tx pgx.Tx, through domain.Position) error {
	// An urgent projection does not spend time on noting whether it is empty; see wasEmptied.
	_, err := tx.Exec(ctx, `
		UPDATE jobledger.generations SET position = $3, error = '', known_empty = CASE WHEN $4 THEN false ELSE NOT jobledger.has_rows($5) END
		WHERE projection = $1 AND number = $2`, f.projection, f.number, int64(through), f.spec.Urgent, f.schema())
	return err
}

func (f *follower) apply(ctx context.Context, tx pgx.Tx, commits []domain.Commit, more bool) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = foldError{fmt.Errorf("panic: %v", value), "its code panicked"}
			if len(commits) == 1 && f.stopped == "" {
				f.logger.Error("the projection panicked", "stack", string(debug.Stack()))
			}
		}
	}()
	if err := f.fold(ctx, tx, commits, more); err != nil {
		return foldError{err, redact.Join("its code returned an error", redact.Summary(err))}
	}
	switch conn := tx.Conn().PgConn(); {
	case conn.IsBusy():
		return errors.New("the projection left a query's rows open")
	case conn.TxStatus() != 'T':
		return errors.New("the projection ended its transaction, or ignored a statement's error")
	}
	return nil
}

// asFault makes an error a fault, unless it came from an outage or from the end of ctx.
func asFault(ctx context.Context, tx pgx.Tx, err error) error {
	if err == nil || ctx.Err() != nil || tx.Conn().IsClosed() || isTransient(err) || errors.Is(err, ErrNotBulkLoadable) {
		return err
	}
	return fault{err}
}

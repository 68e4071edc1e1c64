package postgres

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// progressReadEvery is how often a follower of some slots asks the database, while there is no news. Each
// executor's progress would otherwise cost every other executor a query that brings nothing for it.
const progressReadEvery = 50 * time.Millisecond

func (l *commitLog) Follow(ctx context.Context, from ledger.Cursor, receive func(ledger.Batch) error) error {
	if l.open.Err() != nil {
		return ledger.ErrClosed
	}
	f := follower{log: l, through: from.After, slots: from.Mask(), shares: from.Slots == nil && from.Pace > 0}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(l.open, func() { cancel(ledger.ErrClosed) })()
	for {
		began := time.Now()
		batch, err := f.next(ctx)
		if err == nil && f.shares && !batch.CaughtUp {
			l.tail.catchUps.wait(ctx)
		}
		if err == nil {
			f.noteProgress(ctx, batch)
			err = receive(batch)
		}
		if err == nil && batch.CaughtUp {
			err = retry.Sleep(ctx, from.Pace-time.Since(began))
		}
		if errors.Is(context.Cause(ctx), ledger.ErrClosed) {
			return ledger.ErrClosed
		}
		if err != nil {
			return err
		}
	}
}

type follower struct {
	log     *commitLog
	slots   ledger.SlotMask
	through domain.Position
	shares  bool // it uses sharedReads
	started bool
	behind  bool // the last batch did not say CaughtUp, so one that does is owed
	catchUp *catchUp

	asked             time.Time // when the last query began
	hints, urgentNews uint64    // those that it answered
}

// next waits for the next batch.
func (f *follower) next(ctx context.Context) (ledger.Batch, error) {
	for ctx.Err() == nil {
		known, hints, changed, err := f.log.tail.news()
		if err != nil {
			return ledger.Batch{}, err
		}
		var rested <-chan time.Time
		batch, cached := f.log.tail.read(f.through, f.slots.Wants)
		if !cached && (!f.started || f.behind || known > f.through || hints != f.hints) {
			urgentNews := f.log.tail.urgentNews.Load()
			if rest := f.rest(urgentNews, time.Now()); rest > 0 {
				rested = time.After(rest)
			} else {
				f.asked, f.hints, f.urgentNews = time.Now(), hints, urgentNews
				batch, err = retry.Forever(ctx, f.log.logger, "follow the ledger", func() (ledger.Batch, error) { return f.read(ctx) })
				if err != nil {
					return batch, err
				}
			}
		}
		if batch.Through > f.through || !f.started || f.behind {
			f.started = true
			f.through, f.behind = batch.Through, !batch.CaughtUp
			return batch, nil
		}
		select {
		case <-changed:
		case <-rested:
		case <-ctx.Done():
		}
	}
	return ledger.Batch{}, ctx.Err()
}

// rest is how long the next query has to wait.
func (f *follower) rest(urgentNews uint64, now time.Time) time.Duration {
	if f.slots == nil || !f.started || f.behind || urgentNews != f.urgentNews {
		return 0
	}
	return max(0, progressReadEvery-now.Sub(f.asked))
}

// read asks the database for what no other follower has just read.
func (f *follower) read(ctx context.Context) (ledger.Batch, error) {
	if !f.shares {
		return f.query(ctx, f.through)
	}
	shared := &f.log.tail.shared
	commits, through, version := shared.after(f.through)
	if n := fitting(commits); n < len(commits) {
		return ledger.Batch{Commits: commits[:n], Through: commits[n-1].Position}, nil
	}
	batch, err := f.query(ctx, through)
	if err != nil {
		return batch, err
	}
	shared.add(through, batch, version, time.Now())
	if len(commits) > 0 {
		batch.Commits = append(commits, batch.Commits...)
		if n := fitting(batch.Commits); n < len(batch.Commits) {
			batch = ledger.Batch{Commits: batch.Commits[:n], Through: batch.Commits[n-1].Position}
		}
	}
	return batch, nil
}

// fitting is how many of the commits make a batch.
func fitting(commits []ledger.Commit) (n int) {
	for size := 0; n < min(len(commits), ledger.MaxBatchCommits) && size < ledger.MaxBatchBytes; n++ {
		size += len(commits[n].Records)
	}
	return n
}

// query reads the head first, so that every commit up to it is visible to the second statement.
func (f *follower) query(ctx context.Context, after domain.Position) (batch ledger.Batch, err error) {
	ctx, cancel := context.WithTimeout(ctx, replyTimeout)
	defer cancel()
	var found logEnd
	var full bool
	err = f.log.readAtEnd(ctx, &found, func() error {
		var statements pgx.Batch
		statements.Queue(byIndexSQL)
		statements.Queue(logEndSQL).QueryRow(found.scan)
		statements.Queue(`
			SELECT `+commitColumns+` FROM jobledger.commits
			WHERE position > $1 AND (CASE WHEN $2::bytea IS NULL OR slot < 0 THEN true ELSE get_byte($2, slot) > 0 END)
			ORDER BY position LIMIT $3`, int64(after), []byte(f.slots), ledger.MaxBatchCommits).
			Query(func(rows pgx.Rows) (err error) {
				batch.Commits, full, err = scanCommits(rows)
				return err
			})
		return f.log.pool.SendBatch(ctx, &statements).Close()
	})
	if err == nil && found.Head < after {
		err = fmt.Errorf("%w: it ends at position %d, and a reader had reached %d", ledger.ErrRewound, found.Head, after)
	}
	if errors.Is(err, ledger.ErrRewound) {
		return batch, retry.Stop(err)
	}
	if err != nil {
		return batch, err
	}
	// What was committed after the head was read waits for the next batch, since the process would not know if it were lost.
	if beyond := slices.IndexFunc(batch.Commits, func(c ledger.Commit) bool { return c.Position > found.Head }); beyond >= 0 {
		batch.Commits, full = batch.Commits[:beyond], false
	}
	if n := len(batch.Commits); n > 0 {
		batch.Through = batch.Commits[n-1].Position
	}
	batch.CaughtUp = !full
	if batch.CaughtUp {
		batch.Through = max(batch.Through, found.Head)
	}
	return batch, nil
}

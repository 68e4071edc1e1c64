package generations

import (
	"context"
	"errors"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// restStep is how long the log must stand still to end a rest.
	restStep = 15 * time.Millisecond
	// floodCommits in one transaction are a flood.
	floodCommits = 250
	// partPace is the time from one part of a flood to the next.
	partPace = 50 * time.Millisecond
	// partsTimeout ends a transaction whose next part does not come, since the log is away.
	partsTimeout = 10 * time.Second
)

// These end a call of Follow.
var (
	errFlood    = errors.New("commits come in a flood")
	errLastPart = errors.New("the transaction has its last part")
)

// keepUp feeds a live generation.
func (f *follower) keepUp(ctx context.Context) error {
	for {
		if err := f.followInBatches(ctx); !errors.Is(err, errFlood) {
			return err
		}
		// The batches that come next find the commit that is to blame for a fault.
		err := f.followFlood(ctx)
		if _, refused := errors.AsType[fault](err); err != nil && !refused {
			return err
		}
	}
}

// followInBatches gives each batch a transaction, and rests in between.
func (f *follower) followInBatches(ctx context.Context) error {
	return f.log.Follow(ctx, ledger.Cursor{After: f.position, Pace: f.spec.Pace}, func(stored ledger.Batch) error {
		began := time.Now()
		var batch decoded
		batch.add(stored)
		if err := f.receive(ctx, batch); err != nil {
			return err
		}
		if f.spec.Urgent && len(batch.commits) >= floodCommits {
			return errFlood
		}
		until := began.Add(restAfter(len(batch.commits)))
		if !batch.caughtUp || time.Now().After(until) {
			return nil
		}
		head, err := f.log.Head(ctx)
		if err == nil && head > f.position {
			_, _, err = f.rest(ctx, head, time.Now(), until)
		}
		return err
	})
}

// restAfter returns the time from the start of one transaction to that of the next, while the log keeps growing. Waiting makes
// them larger: a few commits share the cost of one, and under load a job's start and end become one write.
func restAfter(commits int) time.Duration {
	n := time.Duration(commits)
	trickle, flood := min(n*4*time.Millisecond, 100*time.Millisecond), min(n*100*time.Microsecond, 500*time.Millisecond)
	return max(trickle, flood)
}

// rest waits until a time, or until the log has stopped growing. It begins with a head and the time when that was seen.
func (f *follower) rest(ctx context.Context, seen domain.Position, seenAt, until time.Time) (head domain.Position, growing bool, err error) {
	for {
		if err := retry.Sleep(ctx, restStep-time.Since(seenAt)); err != nil {
			return 0, false, err
		}
		head, err = f.log.Head(ctx)
		growing = head > seen
		if err != nil || !growing || !time.Now().Before(until) {
			return head, growing, err
		}
		seen, seenAt = head, time.Now()
	}
}

// followFlood keeps a transaction open in place of each rest, and writes to it part by part. The
// work is then spread out, so that little of it is left when the flood ends. It returns at that end.
func (f *follower) followFlood(ctx context.Context) error {
	for {
		p := parts{follower: f, began: time.Now(), through: f.position}
		err := f.commit(ctx, func(tx pgx.Tx) (domain.Position, error) { return p.writeAll(ctx, tx) })
		if err != nil || p.ended || p.commits < floodCommits {
			return err
		}
	}
}

// parts is one transaction of a flood.
type parts struct {
	*follower
	began   time.Time
	commits int
	through domain.Position
	ended   bool // the log has stopped growing
}

func (p *parts) writeAll(ctx context.Context, tx pgx.Tx) (through domain.Position, _ error) {
	reading, cancel := context.WithTimeout(ctx, partsTimeout)
	defer cancel()
	err := p.log.Follow(reading, ledger.Cursor{After: p.through, Pace: restStep}, func(stored ledger.Batch) error {
		return p.write(ctx, reading, tx, stored)
	})
	if errors.Is(err, errLastPart) {
		return p.through, nil
	}
	return 0, err
}

// write applies a part, and waits for the log no longer than reading lasts. It returns nil only if the log has a next part.
func (p *parts) write(ctx, reading context.Context, tx pgx.Tx, stored ledger.Batch) error {
	began := time.Now()
	var part decoded
	part.add(stored)
	if part.unreadable != nil {
		return part.unreadable
	}
	p.through = part.through
	p.commits += len(part.commits)
	if p.ended || began.Sub(p.began) >= restAfter(max(p.commits, floodCommits)) {
		return p.writeLast(ctx, tx, part.commits)
	}
	if err := p.apply(ctx, tx, part.commits, true); err != nil || !part.caughtUp {
		return asFault(ctx, tx, err)
	}
	head, growing, err := p.rest(reading, p.through, began, began.Add(partPace))
	if err != nil {
		return err
	}
	p.ended = !growing
	if head <= p.through {
		return p.writeLast(ctx, tx, nil)
	}
	return nil
}

func (p *parts) writeLast(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
	if err := p.apply(ctx, tx, commits, false); err != nil {
		return asFault(ctx, tx, err)
	}
	return errLastPart
}

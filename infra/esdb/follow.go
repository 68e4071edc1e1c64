package esdb

import (
	"cmp"
	"context"
	"errors"
	"time"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

func (l *eventLog) Follow(ctx context.Context, from ledger.Cursor, receive func(ledger.Batch) error) error {
	f := &follower{log: l, receive: receive, through: from.After, slots: from.Mask()}
	_, err := during(ctx, l, func(ctx context.Context) (struct{}, error) { return struct{}{}, f.run(ctx, from.Pace) })
	return err
}

// follower reads from the tail, and from a subscription of its own while it is too far behind for that.
type follower struct {
	log     *eventLog
	receive func(ledger.Batch) error
	slots   ledger.SlotMask

	// The batch in the making.
	through        domain.Position
	commits        []stored
	examined, size int
}

func (f *follower) run(ctx context.Context, pace time.Duration) error {
	l := f.log
	began := time.Now()
	head, err := retry.Forever(ctx, l.logger, "follow the ledger", func() (domain.Position, error) {
		head, err := l.headFrom(ctx, f.through)
		return head, unlessRewound(err)
	})
	if err != nil {
		return err
	}
	for wanted := head; ; {
		if err := cmp.Or(ctx.Err(), l.tail.await(ctx, wanted)); err != nil {
			return err
		}
		recent, base := l.tail.after(f.through)
		if f.through < base {
			if err := f.catchUp(ctx, base); err != nil {
				return err
			}
			continue
		}
		for ; len(recent) > 0 && !f.full(); recent = recent[1:] {
			f.add(recent[0])
		}
		if err := f.deliver(ctx, len(recent) == 0); err != nil {
			return err
		}
		if len(recent) == 0 {
			if err := retry.Sleep(ctx, pace-time.Since(began)); err != nil {
				return err
			}
			wanted = f.through + 1
			if err := l.tail.await(ctx, wanted); err != nil {
				return err
			}
			began = time.Now()
		}
	}
}

func (f *follower) add(commit stored) {
	f.through, f.examined = commit.Position, f.examined+1
	if f.slots.Wants(commit.Stream) {
		commit.Payload = nil
		f.commits = append(f.commits, commit)
		f.size += len(commit.Records)
	}
}

func (f *follower) full() bool {
	return f.examined >= ledger.MaxBatchCommits || f.size >= ledger.MaxBatchBytes
}

func (f *follower) deliver(ctx context.Context, caughtUp bool) error {
	cuts, err := retry.Forever(ctx, f.log.logger, "follow the ledger", func() (cuts, error) { return f.log.cutsOf(ctx, f.commits) })
	if err != nil {
		return err
	}
	batch := ledger.Batch{Through: f.through, CaughtUp: caughtUp}
	for i := range f.commits {
		if cuts.keep(&f.commits[i]) {
			batch.Commits = append(batch.Commits, f.commits[i].Commit)
		}
	}
	f.commits = nil
	f.examined = 0
	f.size = 0
	return f.receive(batch)
}

// catchUp takes in the commits up to a position that the tail has passed.
func (f *follower) catchUp(ctx context.Context, goal domain.Position) error {
	l := f.log
	from, err := retry.Forever(ctx, l.logger, "follow the ledger", func() (client.Position, error) {
		anchor, err := l.anchor(ctx, f.through)
		return allPosition(anchor), unlessRewound(err)
	})
	if err != nil {
		return err
	}
	var refused error // by the receiver
	err = l.resubscribe(ctx, &from, func() error {
		return unlessRewound(l.subscribe(ctx, &from, func(commit stored, closing *event) (bool, error) {
			if closing == nil || commit.Position > goal {
				return false, nil
			}
			if commit.Position > f.through {
				commit.At = l.tail.levelled(&commit.Commit)
				f.add(commit)
				if f.full() {
					refused = f.deliver(ctx, false)
				}
			}
			return refused == nil && commit.Position < goal, nil
		}))
	})
	f.through = goal
	return cmp.Or(refused, err)
}

// anchor returns a position, at or below the one wanted, from which the server can read: that of a record.
func (l *eventLog) anchor(ctx context.Context, after domain.Position) (domain.Position, error) {
	if after <= l.store.origin {
		return l.store.origin, nil
	}
	if _, err := l.readAll(ctx, client.Forwards, allPosition(after), 1); !offRecord(err) {
		return after, err
	}
	// A cursor just below a commit is the usual way to ask for that commit.
	before, err := l.readAll(ctx, client.Backwards, allPosition(after+1), 1)
	switch {
	case len(before) > 0:
		return before[0].position, nil
	case err == nil || offRecord(err):
		return l.store.origin, nil
	}
	return 0, err
}

// offRecord reports whether the server could not read $all from a position. Its versions differ in how they say so.
func offRecord(err error) bool {
	s, fromServer := status.FromError(err)
	return err != nil && fromServer && (s.Code() == codes.InvalidArgument || s.Code() == codes.Unknown)
}

func unlessRewound(err error) error {
	if errors.Is(err, ledger.ErrRewound) {
		return retry.Stop(err)
	}
	return err
}

// Package feed hands the log's events to subscribers.
//
// While anybody subscribes, one follower keeps the log's latest batches in memory,
// and waits for nobody. Each subscriber takes them at its own speed. One that starts
// further back, or is outrun by a burst, reads the log itself until it has caught up.
package feed

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/readmodel"
)

// maxLaggards is how many subscribers may each hold a batch of their own. The others wait for a turn.
const maxLaggards = 16

// ErrSlow marks the end of a subscriber that does not keep up.
var ErrSlow = errors.New("the client is too slow")

// Feed is a node's subscribers. Its methods are safe for concurrent use.
type Feed struct {
	log      ledger.Log
	reads    *readmodel.Reads
	patience time.Duration
	laggards chan struct{}
	tails    tails
}

// New gives a feed. Patience is how long a subscriber may take over one event, or stay outrun.
func New(log ledger.Log, reads *readmodel.Reads, patience time.Duration) *Feed {
	return &Feed{log: log, reads: reads, patience: patience, laggards: make(chan struct{}, maxLaggards), tails: tails{log: log}}
}

// Subscription says what a subscriber wants.
type Subscription struct {
	After readmodel.Mark
	Head  domain.Position // of the log, when the subscriber came
	// Concerns leaves events out before anything is looked up for them.
	Concerns func(stream string, e domain.Event) bool
	// Wants decides on the rest. It gets their jobs' origins if NeedsOrigins is set, and those of units always.
	// It may change the event.
	Wants        func(e *readmodel.Event, origin readmodel.Origin) bool
	NeedsOrigins bool
}

type subscriber struct {
	*Feed
	Subscription
	emit func(readmodel.Event) error
	at   domain.Position // all up to here has been handed over
	last readmodel.Mark
}

// Follow hands events to emit, in order and each once, until ctx ends or something fails.
func (f *Feed) Follow(ctx context.Context, wanted Subscription, emit func(readmodel.Event) error) error {
	t := f.tails.join(wanted.Head)
	defer f.tails.leave(t)
	s := subscriber{Feed: f, Subscription: wanted, emit: emit, at: wanted.After.Resume(), last: wanted.After}
	var live bool
	var outrun time.Time
	for ctx.Err() == nil {
		next, kept, changed, err := t.after(s.at)
		switch {
		case err != nil:
		case !kept && live:
			live, outrun = false, time.Now()
		case !kept && !outrun.IsZero() && time.Since(outrun) > f.patience:
			err = s.slow("has stayed behind the ledger")
		case !kept:
			err = s.catchUp(ctx)
		case next != nil:
			live, err = true, s.deliver(ctx, next, f.patience)
		default:
			live = true
			select {
			case <-changed:
			case <-ctx.Done():
			}
		}
		if err != nil {
			return err
		}
	}
	return ctx.Err()
}

func (s *subscriber) slow(how string) error {
	return fmt.Errorf("%w: it %s for over %v. Subscribe again after the position %s, or to fewer events", ErrSlow, how, s.patience, s.last)
}

var errRead = errors.New("one batch is enough")

// catchUp reads and delivers one batch. No connection to the ledger is held while the client reads.
func (s *subscriber) catchUp(ctx context.Context) error {
	select {
	case s.laggards <- struct{}{}:
		defer func() { <-s.laggards }()
	case <-ctx.Done():
		return ctx.Err()
	}
	var batch ledger.Batch
	err := s.log.Follow(ctx, ledger.Cursor{After: s.at}, func(b ledger.Batch) error {
		if batch = b; b.Through > s.at {
			return errRead
		}
		return nil
	})
	if !errors.Is(err, errRead) {
		return err
	}
	own, err := newChunk(s.at, batch)
	if err != nil {
		return err
	}
	return s.deliver(ctx, own, s.patience/5)
}

// deliver hands over a chunk's events. After a while it returns at the end of a commit, so that others get a turn.
func (s *subscriber) deliver(ctx context.Context, c *chunk, while time.Duration) error {
	began := time.Now()
	for _, commit := range c.commits {
		if commit.Position <= s.at {
			continue
		}
		emitted := false
		for i, e := range commit.Events {
			if !s.After.Before(commit.Position, i) || !s.Concerns(commit.Stream, e) {
				continue
			}
			event, origin, err := c.event(ctx, s.reads, commit, i, s.NeedsOrigins)
			if err != nil {
				return err
			}
			if !s.Wants(&event, origin) {
				continue
			}
			offered := time.Now()
			if err := s.emit(event); err != nil {
				return err
			}
			if s.last, emitted = event.Mark, true; time.Since(offered) > s.patience {
				return s.slow("took no event")
			}
		}
		if s.at = commit.Position; emitted && time.Since(began) > while {
			return nil
		}
	}
	s.at = c.through
	return nil
}

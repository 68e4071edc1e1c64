// Package feed hands the log's events to subscribers.
//
// While anybody subscribes, one follower keeps the log's latest batches in memory,
// and waits for nobody. Each subscriber takes them at its own speed. One that starts
// further back, or is outrun by a burst, reads the log itself until it has caught up.
//
// An event is encoded once for all subscribers who select the same fields with the same
// rights, and written in batches. All subscribers together get a quarter of the processors.
//
// The jobs that events are about are read once for a batch of events, when the read models have those.
// Such reads take turns of their own, so that they hold up no subscriber who does not select jobs.
package feed

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

// maxLaggards is how many subscribers may each hold a batch of their own. The others wait for a turn.
const maxLaggards = 16

// ErrSlow marks the end of a subscriber that does not keep up.
var ErrSlow = errors.New("the client is too slow")

// Feed is a node's subscribers. Its methods are safe for concurrent use.
type Feed struct {
	log      ledger.Log
	reads    *query.Reads
	timeout  time.Duration
	laggards chan struct{}
	tails    tails
	forms    forms
	pacer    *pacer
	readers  *pacer // for work that reads the database
}

// New returns a feed. Timeout is how long a subscriber may take over one write, or stay outrun.
func New(log ledger.Log, reads *query.Reads, timeout time.Duration) *Feed {
	return &Feed{
		log: log, reads: reads, timeout: timeout, laggards: make(chan struct{}, maxLaggards), tails: tails{log: log},
		pacer: newPacer(runtime.GOMAXPROCS(0)), readers: newPacer(1),
	}
}

// Subscription says what a subscriber wants.
type Subscription struct {
	After query.Mark
	Head  domain.Position // of the log, when the subscriber came
	// Concerns leaves events out before anything is looked up for them.
	Concerns func(stream string, e domain.Event) bool
	// Wants decides on the rest. It gets their jobs' origins if NeedsOrigins is set, and those of units always.
	// It may change the event's Queue, and nothing else.
	Wants        func(e *query.Event, origin query.Origin) bool
	NeedsOrigins bool
	// Jobs says what is selected of an event's job, which the sink finds with JobsOf.
	Jobs exec.Selection
}

type subscriber struct {
	*Feed
	Subscription
	sink  exec.Sink[query.Event]
	tail  *tail
	at    domain.Position // the last commit that has been looked at to its end
	seen  query.Mark      // the last event that has been looked at
	last  query.Mark      // the last event that was wanted
	shown domain.Position // no job may be shown as it stood before this

	// These spare allocations.
	event    query.Event
	messages []exec.Message
}

// Follow hands events to a sink, in order and each once, until ctx ends or something fails.
func (f *Feed) Follow(ctx context.Context, wanted Subscription, sink exec.Sink[query.Event]) error {
	t := f.tails.join(wanted.Head)
	defer f.tails.leave(t)
	f.forms.add(sink.Form, 1)
	defer f.forms.add(sink.Form, -1)
	s := subscriber{Feed: f, Subscription: wanted, sink: sink, tail: t, at: wanted.After.Resume(), seen: wanted.After, last: wanted.After}
	s.shown = wanted.Head // which no earlier query of the client can have passed
	var live bool
	var outrun time.Time
	for ctx.Err() == nil {
		next, kept, changed, err := t.after(s.at)
		switch {
		case err != nil:
		case !kept && live:
			live, outrun = false, time.Now()
		case !kept && !outrun.IsZero() && time.Since(outrun) > f.timeout:
			err = s.slow("has stayed behind the ledger")
		case !kept:
			err = s.catchUp(ctx)
		case next != nil:
			live = true
			err = s.deliver(ctx, next)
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
	return fmt.Errorf("%w: it %s for over %v. Subscribe again after the position %s, or to fewer events", ErrSlow, how, s.timeout, s.last)
}

var errRead = errors.New("one batch is enough")

// catchUp delivers a chunk from before the tail, or as much as it can before others are due a turn.
// No connection to the ledger is held while the client reads.
func (s *subscriber) catchUp(ctx context.Context) error {
	select {
	case s.laggards <- struct{}{}:
		defer func() { <-s.laggards }()
	case <-ctx.Done():
		return ctx.Err()
	}
	c, err := s.readOlder(ctx)
	until := time.Now().Add(s.timeout / 5)
	for err == nil && s.at < c.through {
		err = s.deliver(ctx, c)
		if time.Now().After(until) {
			break
		}
	}
	return err
}

func (s *subscriber) readOlder(ctx context.Context) (*chunk, error) {
	c := s.tail.olderChunk(s.at)
	if c != nil {
		return c, nil
	}
	var read ledger.Batch
	err := s.log.Follow(ctx, ledger.Cursor{After: s.at}, func(b ledger.Batch) error {
		read = b
		if b.Through > s.at {
			return errRead
		}
		return nil
	})
	if !errors.Is(err, errRead) {
		return nil, err
	}
	err = s.pacer.do(ctx, func() (_ int, err error) {
		c = s.tail.olderChunk(s.at)
		if c != nil { // another has read it meanwhile
			return 0, nil
		}
		if c, err = newChunk(s.at, read); err == nil {
			s.tail.addOlder(c)
		}
		return 0, err
	})
	return c, err
}

package esdb

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// The tail keeps at most so many commits, and forgets the older half when it is full.
const (
	tailCommits = 50_000
	tailBytes   = 32 << 20
)

// silence is for how long a subscription may owe a commit before it is replaced.
const silence = 2 * time.Second

// tail is the latest commits, from the one live subscription that a process has.
type tail struct {
	mu      sync.Mutex
	changed chan struct{}
	seen    progress
	saved   domain.Position // the progress that PostgreSQL has
	steps   []step
	rewound error

	base    domain.Position // commits holds all that lie after it
	commits []stored
	size    int

	// head is the latest commit at or below examined.
	head, examined domain.Position
}

// progress is the latest commit that the tail has seen.
type progress struct {
	position domain.Position
	stream   string
	revision int64
	at       time.Time
}

func newTail(seen progress, steps []step) *tail {
	return &tail{changed: make(chan struct{}), seen: seen, saved: seen.position, base: seen.position, steps: steps}
}

// listen feeds the tail until the log is closed.
func (l *eventLog) listen() {
	from := allPosition(max(l.tail.progress().position, l.store.origin))
	_ = l.resubscribe(l.open, &from, func() error { // it ends only with the log
		ctx, cancel := context.WithCancel(l.open)
		var watching sync.WaitGroup
		defer watching.Wait()
		defer cancel()
		watching.Go(func() {
			l.awaitSilence(ctx)
			cancel()
		})
		err := l.subscribe(ctx, &from, func(commit stored, closing *event) (bool, error) {
			if closing == nil {
				l.tail.setRewound(nil)
				return true, nil
			}
			l.endCache.offer(commit.Stream, closing.streamEnd())
			if err := l.keepTime(l.open, &commit.Commit); err != nil {
				return false, err
			}
			l.tail.add(commit)
			return true, nil
		})
		if errors.Is(err, ledger.ErrRewound) {
			l.tail.setRewound(err)
		}
		if ctx.Err() != nil && l.open.Err() == nil {
			l.clients.closeIdle()
			return errors.New("the subscription stays silent while the log grows")
		}
		return err
	})
}

// resubscribe repeats a subscription until it ends without an error. The pauses between the tries grow only while
// none of them moves the position on, so that a server which often drops its subscribers does not slow them for good.
func (l *eventLog) resubscribe(ctx context.Context, from *client.Position, subscription func() error) error {
	for {
		again, err := retry.Forever(ctx, l.logger, "follow EventStoreDB", func() (again bool, err error) {
			before := *from
			err = subscription()
			if err != nil && *from != before && !errors.Is(err, ledger.ErrRewound) {
				l.logger.Debug("the subscription to EventStoreDB has ended; subscribing again", "error", err)
				return true, nil
			}
			return false, err
		})
		if !again {
			return err
		}
	}
}

// awaitSilence returns when ctx ends, or the tail has stood still behind the head. The server
// keeps a subscription open on a node that has lost the lead, and may be cut off from the new leader.
func (l *eventLog) awaitSilence(ctx context.Context) {
	var head, seen domain.Position
	for retry.Sleep(ctx, silence) == nil {
		before := seen
		seen = l.tail.progress().position
		if seen == before && seen < head {
			return
		}
		head, _ = l.head(ctx) // zero after a failure, which proves no silence
	}
}

// subscribe hands over the commits after a position until each says stop, and moves the
// position on, for the next try. Whenever it has caught up, it calls each without a closing.
func (l *eventLog) subscribe(ctx context.Context, from *client.Position, each func(commit stored, closing *event) (more bool, err error)) error {
	return l.clients.hold(ctx, func(subscribing context.Context, c *client.Client) error {
		subscription, err := c.SubscribeToAll(subscribing, client.SubscribeToAllOptions{From: *from, Filter: l.format.filter(), MaxSearchWindow: 1024})
		if err != nil {
			return err
		}
		defer subscription.Close()
		var a assembler
		for more := true; more && err == nil; {
			switch news := subscription.Recv(); {
			case news.SubscriptionDropped != nil:
				return fmt.Errorf("the subscription was dropped: %w", news.SubscriptionDropped.Error)
			case news.CaughtUp != nil:
				more, err = each(stored{}, nil)
			case news.CheckPointReached != nil && a.count == 0 && news.CheckPointReached.Commit > from.Commit:
				*from = *news.CheckPointReached
			case news.EventAppeared != nil:
				e := l.format.read(news.EventAppeared.OriginalEvent())
				commit, closed := a.add(e)
				if !closed {
					continue
				}
				if commit.Records == nil { // the subscription began within it
					if commit, err = l.complete(ctx, e); err != nil {
						return err
					}
				}
				if more, err = each(commit, &e); err == nil {
					*from = allPosition(e.position)
				}
			}
		}
		return err
	})
}

func (t *tail) add(commit stored) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.seen = progress{commit.Position, commit.Stream, commit.revision, commit.At}
	t.commits = append(t.commits, commit)
	t.size += commit.size()
	if len(t.commits) > tailCommits || t.size > tailBytes {
		n := 0
		for ; len(t.commits)-n > tailCommits/2 || t.size > tailBytes/2; n++ {
			t.base, t.size = t.commits[n].Position, t.size-t.commits[n].size()
		}
		t.commits = slices.Clone(t.commits[n:]) // followers may still be reading the old array
	}
	t.announce()
}

func (t *tail) setRewound(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.rewound = err
	t.announce()
}

func (t *tail) announce() {
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *tail) progress() progress {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.seen
}

// await waits until the tail has seen a position.
func (t *tail) await(ctx context.Context, position domain.Position) error {
	for {
		t.mu.Lock()
		reached, changed, err := t.seen.position >= position, t.changed, t.rewound
		t.mu.Unlock()
		if reached || err != nil {
			return err
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// after returns the commits after a position, not to be changed. It has none for a position below base.
func (t *tail) after(position domain.Position) (commits []stored, base domain.Position) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if position < t.base {
		return nil, t.base
	}
	i, _ := t.search(position + 1)
	return t.commits[i:], t.base
}

func (t *tail) find(position domain.Position) (stored, bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if i, found := t.search(position); found {
		return t.commits[i], true
	}
	return stored{}, false
}

func (t *tail) search(position domain.Position) (int, bool) {
	return slices.BinarySearchFunc(t.commits, position, func(c stored, p domain.Position) int { return cmp.Compare(c.Position, p) })
}

// lastHead returns the latest commit known, and a position up to which there is no later one.
func (t *tail) lastHead() (head, examined domain.Position) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return max(t.head, t.seen.position), max(t.examined, t.seen.position)
}

func (t *tail) noteHead(head, examined domain.Position) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.head, t.examined = max(t.head, head), max(t.examined, examined)
}

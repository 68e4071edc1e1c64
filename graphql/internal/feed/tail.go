package feed

import (
	"context"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// tailBytes bounds the stored size of the events that are kept. The latest batch is kept whatever its size.
	tailBytes = 4 << 20
	// olderBytes is the same for the batches that subscribers have read further back.
	olderBytes = 8 << 20
	pace       = 20 * time.Millisecond
)

// tails starts the follower for the first subscriber, and stops it after the last.
type tails struct {
	log     ledger.Log
	mu      sync.Mutex
	current *tail
}

// tail is the end of the log, as one follower has read it.
type tail struct {
	users int // guarded by the mutex of tails
	stop  context.CancelFunc
	done  chan struct{}

	mu      sync.Mutex
	from    domain.Position // the chunks hold all that comes after it
	chunks  []*chunk
	bytes   int
	older   []*chunk      // what subscribers that are behind have read, the latest read last
	changed chan struct{} // closed and replaced whenever there is news
	err     error
}

func (all *tails) join(head domain.Position) *tail {
	all.mu.Lock()
	defer all.mu.Unlock()
	if all.current == nil || all.current.failed() {
		ctx, stop := context.WithCancel(context.Background())
		all.current = &tail{stop: stop, done: make(chan struct{}), from: head, changed: make(chan struct{})}
		go all.current.follow(ctx, all.log, head)
	}
	all.current.users++
	return all.current
}

func (all *tails) leave(t *tail) {
	all.mu.Lock()
	t.users--
	last := t.users == 0
	if last && all.current == t {
		all.current = nil
	}
	all.mu.Unlock()
	if last {
		t.stop()
		<-t.done
	}
}

func (t *tail) failed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.err != nil
}

func (t *tail) follow(ctx context.Context, log ledger.Log, at domain.Position) {
	defer close(t.done)
	err := log.Follow(ctx, ledger.Cursor{After: at, Pace: pace}, func(batch ledger.Batch) error {
		if batch.Through <= at {
			return nil
		}
		c, err := newChunk(at, batch)
		if err == nil {
			at = c.through
			t.add(c)
		}
		return err
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	t.err = err
	close(t.changed)
}

func (t *tail) add(c *chunk) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.chunks = append(t.chunks, c)
	t.bytes += c.bytes
	for t.bytes > tailBytes && len(t.chunks) > 1 {
		t.from, t.bytes = t.chunks[0].through, t.bytes-t.chunks[0].bytes
		t.chunks[0], t.chunks = nil, t.chunks[1:]
	}
	close(t.changed)
	t.changed = make(chan struct{})
}

// after returns the chunk that goes on from a position, or none if there is no news yet. Kept is false if the tail begins later.
func (t *tail) after(position domain.Position) (next *chunk, kept bool, changed <-chan struct{}, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if position < t.from {
		return nil, false, nil, nil
	}
	if i := sort.Search(len(t.chunks), func(i int) bool { return t.chunks[i].through > position }); i < len(t.chunks) {
		return t.chunks[i], true, nil, nil
	}
	return nil, true, t.changed, t.err
}

// olderChunk returns a chunk that goes on from a position before the tail, if another subscriber has read one lately.
func (t *tail) olderChunk(position domain.Position) *chunk {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, c := range t.older {
		if c.after <= position && position < c.through {
			return c
		}
	}
	return nil
}

func (t *tail) addOlder(c *chunk) {
	t.mu.Lock()
	defer t.mu.Unlock()
	first, bytes := len(t.older), c.bytes
	for first > 0 && bytes+t.older[first-1].bytes <= olderBytes {
		first--
		bytes += t.older[first].bytes
	}
	t.older = append(slices.Delete(t.older, 0, first), c)
}

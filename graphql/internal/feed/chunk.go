package feed

import (
	"context"
	"errors"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

// chunk is all commits in a range of positions, decoded once for all subscribers.
type chunk struct {
	after, through domain.Position
	commits        []domain.Commit
	bytes          int
	events         int
	firstEvent     []int // for each commit, how many events come before it
	encodings      encodings

	turn    chan struct{} // to look the origins up
	origins atomic.Pointer[map[uuid.UUID]query.Origin]

	jobsTurn chan struct{}                   // to read the jobs
	jobs     atomic.Pointer[query.JobStates] // as of the last commit, or later
}

func newChunk(after domain.Position, batch ledger.Batch) (_ *chunk, err error) {
	const emptyBytes = 256
	c := &chunk{after: after, through: batch.Through, commits: make([]domain.Commit, len(batch.Commits)), bytes: emptyBytes}
	c.turn, c.jobsTurn = make(chan struct{}, 1), make(chan struct{}, 1)
	for i := range batch.Commits {
		if c.commits[i], err = batch.Commits[i].Decode(); err != nil {
			return nil, err
		}
		c.bytes += len(batch.Commits[i].Records)
		c.firstEvent = append(c.firstEvent, c.events)
		c.events += len(c.commits[i].Events)
	}
	c.encodings.byForm = map[exec.Form]slots{}
	c.encodings.room.Store(int64(min(encodedPerStored*c.bytes, maxEncodedBytes)))
	return c, nil
}

// errNoOrigins asks for a call of lookUp, which may wait and so is not made in a turn.
var errNoOrigins = errors.New("the origins have yet to be looked up")

// event puts an event of the chunk in its place. It gives the job's origin if that is asked for, or if the stream does not name the queue.
func (c *chunk) event(commit *domain.Commit, index int, withOrigin bool) (e query.Event, origin query.Origin, _ error) {
	queue, named := domain.StreamQueue(commit.Stream)
	e = query.Event{Event: commit.Events[index], Mark: query.EventMark(commit.Position, index), At: commit.At, Queue: queue}
	if e.Job == uuid.Nil || named && !withOrigin {
		return e, origin, nil
	}
	if created, creates := e.Fact.(*domain.JobCreated); creates {
		origin = query.Origin{Type: created.Type, Queues: created.Queues, Index: created.Index()}
	} else {
		origins := c.origins.Load()
		if origins == nil {
			return e, origin, errNoOrigins
		}
		origin = (*origins)[e.Job]
	}
	if !named && len(origin.Queues) > 0 {
		e.Queue = origin.Queues[0]
	}
	return e, origin, nil
}

// lookUp finds the origins of all the chunk's jobs. The first subscriber that needs them asks for all others.
func (c *chunk) lookUp(ctx context.Context, reads *query.Reads) error {
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if c.origins.Load() != nil {
		return nil
	}
	own, older := map[uuid.UUID]query.Origin{}, map[uuid.UUID]bool{}
	for _, commit := range c.commits {
		for _, e := range commit.Events {
			if created, creates := e.Fact.(*domain.JobCreated); creates {
				own[e.Job] = query.Origin{Type: created.Type, Queues: created.Queues, Index: created.Index()}
			} else if _, known := own[e.Job]; !known && e.Job != uuid.Nil {
				older[e.Job] = true
			}
		}
	}
	found, err := reads.Origins(ctx, slices.Collect(maps.Keys(older)), c.after)
	if err != nil {
		return err
	}
	maps.Copy(found, own)
	for _, commit := range c.commits { // the read models may not have these changes yet
		for _, e := range commit.Events {
			if index, gives := domain.IndexOf(e.Fact); gives {
				origin := found[e.Job]
				origin.Index = index
				found[e.Job] = origin
			}
		}
	}
	c.origins.Store(&found)
	return nil
}

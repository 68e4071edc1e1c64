package feed

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

// These ask for work that reads the database, which may wait and so is not done in a turn of the pacer.
var (
	errNoJobs    = errors.New("the jobs have yet to be read")
	errReadsMore = errors.New("the event's response needs reads of its own")
)

type jobsKey struct{}

// JobsOf returns the jobs that were read for the event which is being encoded. Outside a subscription there are none.
func JobsOf(ctx context.Context) map[uuid.UUID]*query.Job {
	jobs, _ := ctx.Value(jobsKey{}).(map[uuid.UUID]*query.Job)
	return jobs
}

// jobsFor returns the chunk's jobs, or nil unless they are as new as all that the subscriber has been shown.
func (s *subscriber) jobsFor(c *chunk) *query.JobStates {
	if jobs := c.jobs.Load(); jobs != nil && jobs.AsOf >= s.shown {
		return jobs
	}
	return nil
}

// readJobs reads all the chunk's jobs once the read models have its events. The first subscriber that needs them reads for all others.
func (s *subscriber) readJobs(ctx context.Context, c *chunk) error {
	select {
	case c.jobsTurn <- struct{}{}:
		defer func() { <-c.jobsTurn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.jobsFor(c) != nil {
		return nil
	}
	needed := max(c.commits[len(c.commits)-1].Position, s.shown)
	if err := s.reads.Wait(ctx, needed); err != nil {
		return err
	}
	ids := map[uuid.UUID]bool{}
	for _, commit := range c.commits {
		for _, e := range commit.Events {
			ids[e.Job] = true
		}
	}
	return s.readers.do(ctx, func() (int, error) {
		jobs, err := s.reads.JobStates(ctx, slices.Collect(maps.Keys(ids)))
		if err == nil && jobs.AsOf >= needed { // or else a rebuild has just been swapped in, and it is tried again
			c.jobs.Store(jobs)
		}
		return 0, err
	})
}

// withJobs returns the context in which s.event is encoded, and the jobs in it if the subscriber selects them.
func (s *subscriber) withJobs(ctx context.Context, c *chunk) (context.Context, *query.JobStates, error) {
	if s.Jobs == exec.Unselected || s.event.Job == uuid.Nil {
		return ctx, nil, nil
	}
	jobs := s.jobsFor(c)
	if jobs == nil {
		return nil, nil, errNoJobs
	}
	s.shown = jobs.AsOf
	return context.WithValue(ctx, jobsKey{}, jobs.ByID), jobs, nil
}

// deliverAlone writes the response for s.event, which reads more than its job. It is not shared, since reads of contents are recorded.
func (s *subscriber) deliverAlone(ctx context.Context, c *chunk) error {
	encoding, _, err := s.withJobs(ctx, c)
	if errors.Is(err, errNoJobs) {
		return s.readJobs(ctx, c)
	}
	message := exec.Message{Cursor: s.event.Mark.String()}
	err = s.readers.do(ctx, func() (_ int, err error) {
		message.JSON, _, err = s.sink.Encode(encoding, s.event)
		return len(message.JSON), err
	})
	if err != nil {
		return err
	}
	s.last, s.seen = s.event.Mark, s.event.Mark
	return s.send(append(s.messages, message))
}

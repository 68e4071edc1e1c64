package agents

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	// MaxHeld is how many jobs an agent is told of at once. It learns of the others as these end.
	MaxHeld = 5000
	// eventsPerCommit keeps the longest errors and logs within a commit's size.
	eventsPerCommit = 12
	parallelStreams = 32
)

// Held is a job that an agent has.
type Held struct {
	*query.Job
	Ready bool // the ledger says that the job before it has finished
	// Fence is set if it is Ready: a position at or above the fence of every earlier attempt in its
	// queues, and below any attempt that follows the job's end or its being taken back.
	Fence domain.Position
}

// Held returns an agent's oldest jobs, with all that has been acknowledged so far.
func (reg Registry) Held(ctx context.Context, agent string) ([]Held, error) {
	head, err := reg.Reads.CatchUp(ctx)
	if err != nil {
		return nil, err
	}
	jobs, err := reg.Reads.HandedTo(ctx, agent, MaxHeld)
	if err != nil {
		return nil, err
	}
	jobs = slices.DeleteFunc(jobs, func(j *query.Job) bool { return j.Custody == nil })
	unfinished := map[uuid.UUID]bool{}
	var others []uuid.UUID
	for _, job := range jobs {
		if after := job.Custody.After; after != uuid.Nil && !unfinished[after] {
			others = append(others, after)
		}
		unfinished[job.ID] = true
	}
	found, err := reg.Reads.JobsByID(ctx, others)
	ended := map[uuid.UUID]domain.Position{} // head stands in for the end of one that was purged
	for _, job := range found {
		if job != nil {
			unfinished[job.ID], ended[job.ID] = unfinished[job.ID] || !job.State.Finished(), job.EndedAt()
		}
	}
	held := make([]Held, len(jobs))
	for i, job := range jobs {
		held[i].Job = job
		if !unfinished[job.Custody.After] {
			held[i].Ready, held[i].Fence = true, max(head, job.Custody.HandedAt, ended[job.Custody.After])
		}
	}
	return held, err
}

// views returns the jobs that exist, each in its stream's view.
func (reg Registry) views(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*ledger.JobsView, error) {
	head, err := reg.Log.Head(ctx)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	byJob, byStream := map[uuid.UUID]*ledger.JobsView{}, map[string]*ledger.JobsView{}
	err = reg.Reads.Nominate(ctx, domain.Selection{IDs: ids}, head, func(jobs []domain.Job, asOf domain.Position) error {
		for _, job := range jobs {
			view := byStream[job.Stream()]
			if view == nil {
				view = &ledger.JobsView{Stream: job.Stream(), Jobs: map[uuid.UUID]*domain.Job{}, Through: asOf}
				byStream[view.Stream] = view
			} else if err := view.ReadThrough(ctx, reg.Log, asOf); err != nil { // an earlier page stood at an earlier position
				return err
			}
			view.Jobs[job.ID], byJob[job.ID] = &job, view
		}
		return nil
	})
	return byJob, err
}

// write appends the events that decide returns for each of some items, in order. Decide sees the events of the items before.
func write[T any](ctx context.Context, log ledger.Log, view *ledger.JobsView, items []T, decide func(*ledger.JobsView, T) []domain.Event) (written int64, _ error) {
	var decided int // how many items the pending commit covers
	err := ledger.UpdateAll(ctx, log, ledger.Change{
		View: view,
		Decide: func() (ledger.Entry, error) {
			draft := &ledger.JobsView{Jobs: make(map[uuid.UUID]*domain.Job, len(view.Jobs))}
			for id, job := range view.Jobs {
				draft.Jobs[id] = new(*job)
			}
			entry := ledger.Entry{Stream: view.Stream, After: view.Through}
			for decided = 0; decided < len(items) && len(entry.Events) < eventsPerCommit; decided++ {
				events := decide(draft, items[decided])
				draft.Fold(events, view.Through)
				entry.Events = append(entry.Events, events...)
			}
			return entry, nil
		},
		Written: func(entry ledger.Entry, at domain.Position) bool {
			view.Fold(entry.Events, at)
			items = items[decided:]
			written += int64(len(entry.Events))
			return len(items) > 0
		},
	})
	return written, err
}

// isHead reports whether the job before a held one has finished. One that is not known was purged, and so has.
func isHead(view *ledger.JobsView, job *domain.Job) bool {
	before := view.Jobs[job.Custody.After]
	return before == nil || before.State.Finished()
}

// open returns the views of some jobs, with the jobs that held ones come after.
func (reg Registry) open(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*ledger.JobsView, error) {
	wanted := map[uuid.UUID]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	for {
		asked := len(wanted)
		views, err := reg.views(ctx, slices.Collect(maps.Keys(wanted)))
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			if view := views[id]; view != nil && view.Jobs[id].Custody != nil && view.Jobs[id].Custody.After != uuid.Nil {
				wanted[view.Jobs[id].Custody.After] = true
			}
		}
		if len(wanted) == asked {
			return views, nil
		}
	}
}

// eachStream runs work on each view's share of the items, several at a time.
func eachStream[T any](ctx context.Context, views map[uuid.UUID]*ledger.JobsView, items []T, job func(T) uuid.UUID,
	work func(context.Context, *ledger.JobsView, []T) error,
) error {
	shares := map[*ledger.JobsView][]T{}
	for _, item := range items {
		if view := views[job(item)]; view != nil {
			shares[view] = append(shares[view], item)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelStreams)
	for view, share := range shares {
		group.Go(func() error { return work(ctx, view, share) })
	}
	return group.Wait()
}

// takeAll takes all of an agent's jobs from it by force, and frees its name for
// another spool. Each queue's head is left FAILED, which also keeps it from being handed over again.
func (reg Registry) takeAll(ctx context.Context, agent string, r domain.Request) (int64, error) {
	var taken atomic.Int64
	for {
		held, err := reg.Held(ctx, agent)
		if err != nil {
			return taken.Load(), err
		}
		ids := make([]uuid.UUID, len(held))
		for i := range held {
			ids[i] = held[i].ID
		}
		views, err := reg.open(ctx, ids)
		if err == nil {
			err = eachStream(ctx, views, ids, func(id uuid.UUID) uuid.UUID { return id }, func(ctx context.Context, view *ledger.JobsView, ids []uuid.UUID) error {
				n, err := write(ctx, reg.Log, view, ids, func(view *ledger.JobsView, id uuid.UUID) []domain.Event {
					if job := view.Jobs[id]; job.Custody != nil && job.Custody.Agent == agent {
						return []domain.Event{job.TakeBack(r, isHead(view, job))}
					}
					return nil
				})
				taken.Add(n)
				return err
			})
		}
		if err == nil && len(held) < MaxHeld {
			if _, err = reg.Pool.Exec(ctx, `UPDATE jobledger.agents SET spool = NULL WHERE name = $1`, agent); err == nil {
				return taken.Load(), nil
			}
		}
		if err != nil {
			return taken.Load(), fmt.Errorf("take back the jobs of agent %q: %w", agent, err)
		}
	}
}

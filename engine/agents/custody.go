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

// Held gives an agent's oldest jobs, with all that has been acknowledged so far.
func (d Registry) Held(ctx context.Context, agent string) ([]Held, error) {
	head, err := d.Reads.CatchUp(ctx)
	if err != nil {
		return nil, err
	}
	jobs, err := d.Reads.HandedTo(ctx, agent, MaxHeld)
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
	found, err := d.Reads.JobsByID(ctx, others)
	ended := map[uuid.UUID]domain.Position{} // head stands in for the end of one that was purged
	for _, job := range found {
		if job != nil {
			unfinished[job.ID], ended[job.ID] = unfinished[job.ID] || !job.State.Finished(), job.EndedAt()
		}
	}
	held := make([]Held, len(jobs))
	for i, job := range jobs {
		if held[i].Job = job; !unfinished[job.Custody.After] {
			held[i].Ready, held[i].Fence = true, max(head, job.Custody.HandedAt, ended[job.Custody.After])
		}
	}
	return held, err
}

// journal is some jobs of one stream, as they stood at a position.
type journal struct {
	stream string
	jobs   map[uuid.UUID]*domain.Job
	asOf   domain.Position
}

// journals gives the jobs that exist, each in its stream's journal.
func (d Registry) journals(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*journal, error) {
	head, err := d.Log.Head(ctx)
	if err != nil || len(ids) == 0 {
		return nil, err
	}
	byJob, byStream := map[uuid.UUID]*journal{}, map[string]*journal{}
	err = d.Reads.Nominate(ctx, domain.Selection{IDs: ids}, head, func(jobs []domain.Job, asOf domain.Position) error {
		for _, job := range jobs {
			j := byStream[job.Stream()]
			if j == nil {
				j = &journal{stream: job.Stream(), jobs: map[uuid.UUID]*domain.Job{}, asOf: asOf}
				byStream[j.stream] = j
			} else if err := j.catchUp(ctx, d.Log, asOf); err != nil { // an earlier page stood at an earlier position
				return err
			}
			j.jobs[job.ID], byJob[job.ID] = &job, j
		}
		return nil
	})
	return byJob, err
}

func (j *journal) catchUp(ctx context.Context, log ledger.Log, through domain.Position) error {
	if through <= j.asOf {
		return nil
	}
	for commit, err := range ledger.Stream(ctx, log, j.stream, j.asOf) {
		if err != nil {
			return err
		}
		if commit.Position > through {
			break
		}
		j.fold(commit.Events, commit.Position)
	}
	j.asOf = through
	return nil
}

func (j *journal) fold(events []domain.Event, at domain.Position) {
	for _, e := range events {
		if job := j.jobs[e.Job]; job != nil {
			job.Evolve(e, at)
		}
	}
}

// write appends what decide gives for each of some items, in order, on condition
// that the journal is up to date. Decide sees the events of the items before.
func write[T any](ctx context.Context, log ledger.Log, j *journal, items []T, decide func(*journal, T) []domain.Event) (written int64, _ error) {
	for len(items) > 0 {
		draft := &journal{jobs: make(map[uuid.UUID]*domain.Job, len(j.jobs))}
		for id, job := range j.jobs {
			draft.jobs[id] = new(*job)
		}
		entry, n := ledger.Entry{ID: uuid.New(), Stream: j.stream, Kind: ledger.Conditional, After: j.asOf}, 0
		for ; n < len(items) && len(entry.Events) < eventsPerCommit; n++ {
			events := decide(draft, items[n])
			draft.fold(events, j.asOf)
			entry.Events = append(entry.Events, events...)
		}
		if len(entry.Events) == 0 {
			break
		}
		receipts, err := log.Append(ctx, []ledger.Entry{entry})
		if err != nil {
			return written, err
		}
		if receipts[0].Conflict {
			head, err := log.Head(ctx)
			if err == nil {
				err = j.catchUp(ctx, log, head)
			}
			if err != nil {
				return written, err
			}
			continue
		}
		j.fold(entry.Events, receipts[0].Position)
		j.asOf, items, written = receipts[0].Position, items[n:], written+int64(len(entry.Events))
	}
	return written, nil
}

// heads reports whether the job before a held one has finished. One that is not known was purged, and so has.
func (j *journal) heads(job *domain.Job) bool {
	before := j.jobs[job.Custody.After]
	return before == nil || before.State.Finished()
}

// open gives the journals of some jobs, with the jobs that held ones come after.
func (d Registry) open(ctx context.Context, ids []uuid.UUID) (map[uuid.UUID]*journal, error) {
	wanted := map[uuid.UUID]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	for {
		asked := len(wanted)
		journals, err := d.journals(ctx, slices.Collect(maps.Keys(wanted)))
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			if j := journals[id]; j != nil && j.jobs[id].Custody != nil && j.jobs[id].Custody.After != uuid.Nil {
				wanted[j.jobs[id].Custody.After] = true
			}
		}
		if len(wanted) == asked {
			return journals, nil
		}
	}
}

// eachStream runs work on each journal's share of the items, several at a time.
func eachStream[T any](ctx context.Context, journals map[uuid.UUID]*journal, items []T, job func(T) uuid.UUID,
	work func(context.Context, *journal, []T) error,
) error {
	shares := map[*journal][]T{}
	for _, item := range items {
		if j := journals[job(item)]; j != nil {
			shares[j] = append(shares[j], item)
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(parallelStreams)
	for j, share := range shares {
		group.Go(func() error { return work(ctx, j, share) })
	}
	return group.Wait()
}

// takeAll takes all of an agent's jobs from it by force, and frees its name for
// another spool. Each queue's head is left FAILED, which also keeps it from being handed over again.
func (d Registry) takeAll(ctx context.Context, agent string, r domain.Request) (int64, error) {
	var taken atomic.Int64
	for {
		held, err := d.Held(ctx, agent)
		if err != nil {
			return taken.Load(), err
		}
		ids := make([]uuid.UUID, len(held))
		for i := range held {
			ids[i] = held[i].ID
		}
		journals, err := d.open(ctx, ids)
		if err == nil {
			err = eachStream(ctx, journals, ids, func(id uuid.UUID) uuid.UUID { return id }, func(ctx context.Context, j *journal, ids []uuid.UUID) error {
				n, err := write(ctx, d.Log, j, ids, func(j *journal, id uuid.UUID) []domain.Event {
					if job := j.jobs[id]; job.Custody != nil && job.Custody.Agent == agent {
						return []domain.Event{job.TakeBack(r, j.heads(job))}
					}
					return nil
				})
				taken.Add(n)
				return err
			})
		}
		if err == nil && len(held) < MaxHeld {
			if _, err = d.Pool.Exec(ctx, `UPDATE jobledger.agents SET spool = NULL WHERE name = $1`, agent); err == nil {
				return taken.Load(), nil
			}
		}
		if err != nil {
			return taken.Load(), fmt.Errorf("take back the jobs of agent %q: %w", agent, err)
		}
	}
}

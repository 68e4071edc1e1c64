package query

import (
	"context"
	"iter"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Event is an event in its place.
type Event struct {
	domain.Event
	Mark  Mark
	At    time.Time
	Queue string // the queue whose history is read, or else the job's first
}

type commits = iter.Seq2[domain.Commit, error]

// gathering keeps the earliest events after a mark from several sources.
type gathering struct {
	queue   string
	after   Mark
	through domain.Position
	limit   int
	events  []Event
}

// past reports whether nothing at or after a position can be among the earliest.
func (g *gathering) past(position domain.Position) bool {
	return len(g.events) == g.limit && position > g.events[g.limit-1].Mark.Position
}

func (g *gathering) add(source commits, wanted func(domain.Event) bool) error {
	var found []Event
	for commit, err := range source {
		if err != nil {
			return err
		}
		if commit.Position > g.through {
			break
		}
		for i, e := range commit.Events {
			if g.after.Before(commit.Position, i) && wanted(e) {
				found = append(found, Event{e, EventMark(commit.Position, i), commit.At, g.queue})
			}
		}
		if len(found) >= g.limit || g.past(commit.Position) {
			break
		}
	}
	g.events = append(g.events, found...)
	slices.SortFunc(g.events, compareEvents)
	g.events = g.events[:min(len(g.events), g.limit)]
	return nil
}

func (g *gathering) page() Page[Event] {
	return NewPage(g.events, g.limit-1, eventCursor)
}

// ownTrail leaves out the agents' reports that came after the job's end.
func (j *Job) ownTrail() []int64 {
	n, _ := slices.BinarySearch(j.trail, int64(j.last)+1)
	return j.trail[:n]
}

// LastEventAt is EndedAt, or the position of an agent's report that came later.
func (j *Job) LastEventAt() domain.Position {
	if n := len(j.trail); n > 0 {
		return max(j.last, domain.Position(j.trail[n-1]))
	}
	return j.last
}

// JobEvents lists a job's events up to its end, and agents' late reports, oldest first.
func (r *Reads) JobEvents(ctx context.Context, job *Job, paging Paging) (Page[Event], error) {
	return only(r.EventsOfJobs(ctx, []*Job{job}, paging))
}

// EventsOfJobs is JobEvents for many jobs at once.
func (r *Reads) EventsOfJobs(ctx context.Context, jobs []*Job, paging Paging) (pages []Page[Event], _ error) {
	for some := range slices.Chunk(jobs, ledger.LoadPage) {
		more, err := r.eventsOfSome(ctx, some, paging)
		if err != nil {
			return nil, err
		}
		pages = append(pages, more...)
	}
	return pages, nil
}

func (r *Reads) eventsOfSome(ctx context.Context, jobs []*Job, paging Paging) ([]Page[Event], error) {
	length, after, err := paging.open()
	if err != nil {
		return nil, err
	}
	sources, err := r.commitsOf(ctx, jobs, after.Resume(), length+2) // the mark's own commit may have no more
	if err != nil {
		return nil, err
	}
	pages := make([]Page[Event], len(jobs))
	for i, job := range jobs {
		g := gathering{queue: job.Queues[0], after: after, through: job.LastEventAt(), limit: length + 1}
		if err := g.add(sources[i], func(e domain.Event) bool { return e.Job == job.ID }); err != nil {
			return nil, err
		}
		pages[i] = g.page()
	}
	return pages, nil
}

// commitsOf gives, for each job, commits after a position among which are at least
// the next limit of its own. It reads a stream only past the end of a full trail.
func (r *Reads) commitsOf(ctx context.Context, jobs []*Job, after domain.Position, limit int) ([]commits, error) {
	var refs []ledger.Ref
	starts := make([]int, len(jobs)+1)
	for i, job := range jobs {
		for _, position := range job.trail {
			if domain.Position(position) > after && len(refs)-starts[i] < limit {
				refs = append(refs, ledger.Ref{Stream: job.Stream(), Position: domain.Position(position)})
			}
		}
		starts[i+1] = len(refs)
	}
	loaded, err := ledger.LoadDecoded(ctx, r.log, refs)
	if err != nil {
		return nil, err
	}
	sources := make([]commits, len(jobs))
	for i, job := range jobs {
		sources[i] = func(yield func(domain.Commit, error) bool) {
			records := loaded[starts[i]:starts[i+1]]
			for ; len(records) > 0 && records[0].Position <= job.last; records = records[1:] {
				if !yield(records[0].Commit, nil) {
					return
				}
			}
			if len(job.ownTrail()) == MaxTrail {
				for commit, err := range ledger.Range(ctx, r.log, job.Stream(), max(after, domain.Position(job.trail[MaxTrail-1])), job.last, MaxPage) {
					if !yield(commit, err) {
						return
					}
				}
			}
			for _, late := range records {
				if !yield(late.Commit, nil) {
					return
				}
			}
		}
	}
	return sources, nil
}

// History lists all that has happened in a queue, oldest first: the events of its
// jobs and units, its pauses and its holds. It waits for the read models, which know the units.
func (r *Reads) History(ctx context.Context, queue string, paging Paging) (Page[Event], error) {
	return only(r.Histories(ctx, []string{queue}, paging))
}

// concerns picks the events that pause, resume, hold or release a queue.
func concerns(queue string) func(domain.Event) bool {
	return func(e domain.Event) bool {
		concerned, ok := ledger.QueueConcerned(e.Fact)
		return ok && concerned == queue
	}
}

// unitsAfter gives units of a queue among whose commits are the first limit of all
// its units' after a position. It takes one more for the head at that position, whose
// trail may be full and so not tell when its next commit comes.
func (r *Reads) unitsAfter(ctx context.Context, queue string, after domain.Position, limit int) ([]*Job, error) {
	return r.jobsWhere(ctx, `
		SELECT place.position FROM (
			SELECT position FROM jobledger.job_places WHERE queue = $1 AND ended > $2 AND position <= $2
			UNION ALL
			(SELECT position FROM jobledger.job_places WHERE queue = $1 AND position > $2 ORDER BY position LIMIT $3)
		) place,
		LATERAL (SELECT trail, last_position FROM jobledger.job_states WHERE position = place.position LIMIT 1) s
		WHERE s.last_position > $2
		ORDER BY (SELECT min(p) FROM unnest(s.trail) p WHERE p > $2) NULLS FIRST LIMIT $3`, queue, int64(after), limit+1)
}

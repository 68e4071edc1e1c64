package retention

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/projections/query"
)

// candidate is a live commit, and what may become of it.
type candidate struct {
	*ledger.Commit
	events  []domain.Event
	stop    stop           // why it has to stay, if it has
	forget  bool           // all its events are of jobs that need no copy
	creates uuid.UUID      // zero if it creates no job
	row     *history.Entry // in the catalog, if it has one
}

// verdict is what may become of a job. The zero value, for one that nobody knows, keeps it.
type verdict struct {
	due, held, forget bool
	jobType           string
	created, ended    domain.Position
}

// judge decides about the streams' pages.
func (s *sweep) judge(ctx context.Context, scans []*streamScan) ([][]candidate, error) {
	pages := make([][]candidate, len(scans))
	jobs := map[uuid.UUID]verdict{}
	read := map[domain.Position]*candidate{}
	for i, l := range scans {
		pages[i] = make([]candidate, len(l.page))
		for n := range l.page {
			commit, err := l.page[n].Decode()
			if err != nil {
				return nil, err
			}
			pages[i][n] = candidate{Commit: &l.page[n], events: commit.Events}
			read[commit.Position] = &pages[i][n]
			for _, e := range commit.Events {
				jobs[e.Job] = verdict{}
			}
		}
	}
	delete(jobs, uuid.Nil)
	for ids := range slices.Chunk(slices.Collect(maps.Keys(jobs)), 2*query.MaxPage) {
		if err := s.lookUp(ctx, ids, jobs); err != nil {
			return nil, err
		}
	}
	if err := s.consultCatalog(ctx, read, jobs); err != nil {
		return nil, err
	}
	var creations []*candidate
	for _, page := range pages {
		for n := range page {
			s.decide(&page[n], jobs)
			if page[n].stop != goOn {
				break
			}
			if page[n].creates != uuid.Nil {
				creations = append(creations, &page[n])
			}
		}
	}
	return pages, s.confirm(ctx, creations, read, jobs)
}

func (s *sweep) lookUp(ctx context.Context, ids []uuid.UUID, jobs map[uuid.UUID]verdict) error {
	found, err := s.opts.Reads.JobsByID(ctx, ids)
	if err != nil {
		return err
	}
	if err := s.judgeFlows(ctx, found); err != nil {
		return err
	}
	var unknown []uuid.UUID
	for i, job := range found {
		if job == nil {
			unknown = append(unknown, ids[i])
			continue
		}
		rule, expires := s.rules[job.Type]
		jobs[job.ID] = verdict{
			due:     expires && job.State.Finished() && !job.Awaits && !job.FinishedAt.After(rule.Before),
			held:    s.anyHeld(job.Queues) || s.heldFlows[job.Flow()],
			forget:  rule.Forget && job.Edits == 0 && job.State == domain.Succeeded,
			jobType: rule.Type, created: job.Position, ended: job.EndedAt(),
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	forgotten, err := s.history.ForgottenJobs(ctx, unknown)
	for id := range forgotten {
		jobs[id] = verdict{due: true, forget: true}
	}
	return err
}

// consultCatalog finds what is in a file already. A job whose creation is there is never
// forgotten, whatever its type says now: a rebuild would see it begin and never end.
func (s *sweep) consultCatalog(ctx context.Context, read map[domain.Position]*candidate, jobs map[uuid.UUID]verdict) error {
	positions := slices.Collect(maps.Keys(read))
	for _, job := range jobs {
		if job.forget && job.created != 0 && read[job.created] == nil {
			positions = append(positions, job.created)
		}
	}
	rows, err := s.history.Catalogued(ctx, positions)
	if err != nil {
		return err
	}
	for position, c := range read {
		c.row = rows[position]
		if c.row != nil && !c.row.Is(c.Commit) {
			return fmt.Errorf("the commit at position %d of stream %q differs from its copy in cold storage. Run audit verify", position, c.Stream)
		}
	}
	for id, job := range jobs {
		if row := rows[job.created]; row != nil && row.Place == history.Cold {
			job.forget = false
			jobs[id] = job
		}
	}
	return nil
}

func (s *sweep) decide(c *candidate, jobs map[uuid.UUID]verdict) {
	c.forget = true
	for _, e := range c.events {
		job := jobs[e.Job]
		if created, creates := e.Fact.(*domain.JobCreated); creates {
			c.creates = e.Job
			job.due = job.due && job.jobType == created.Type && job.created == c.Position
			job.held = job.held || s.anyHeld(created.Queues)
		}
		c.forget = c.forget && job.forget
		switch {
		case e.Job != uuid.Nil && !job.due:
			c.stop = retained
			return
		case job.held:
			c.stop = held
			return
		case max(c.Position, job.ended) > s.limit:
			c.stop = unread
		}
	}
}

// confirm looks in the log for the end of each job whose creation is to go. A wrong read model can thus delete nothing unfinished.
func (s *sweep) confirm(ctx context.Context, creations []*candidate, read map[domain.Position]*candidate, jobs map[uuid.UUID]verdict) error {
	var refs []ledger.Ref
	for _, c := range creations {
		if ended := jobs[c.creates].ended; read[ended] == nil {
			refs = append(refs, ledger.Ref{Stream: c.Stream, Position: ended})
		}
	}
	ends, err := ledger.LoadDecoded(ctx, s.history, refs)
	if err != nil {
		return err
	}
	for _, end := range ends {
		read[end.Position] = &candidate{Commit: &ledger.Commit{At: end.At}, events: end.Events}
	}
	for _, c := range creations {
		job := jobs[c.creates]
		end := read[job.ended]
		if end == nil || end.At.After(s.rules[job.jobType].Before) || !slices.ContainsFunc(end.events, func(e domain.Event) bool {
			_, succeeded := e.Fact.(*domain.JobSucceeded)
			_, archived := e.Fact.(*domain.JobArchived)
			return e.Job == c.creates && (succeeded || archived && !job.forget)
		}) {
			return fmt.Errorf("the read models show job %s as finished, and the log does not agree. Run the task recover", c.creates)
		}
	}
	return nil
}

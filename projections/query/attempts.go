package query

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Attempt is what the ledger has about a job's latest attempt.
type Attempt struct {
	Created   *domain.JobCreated
	Payload   Content              // the present one
	Started   *domain.JobStarted   // nil if no attempt has begun
	Succeeded *domain.JobSucceeded // nil unless the job has
	IndexThen domain.Index         // the attributes that the job had when the attempt began
}

// LatestAttempts reads the latest attempts of many jobs at once.
func (r *Reads) LatestAttempts(ctx context.Context, jobs []*Job) ([]Attempt, error) {
	var refs []ledger.Ref
	index := map[domain.Position]int{} // one job's end and the next one's start share a commit
	for _, job := range jobs {
		for _, position := range job.attemptCommits() {
			if _, asked := index[position]; !asked {
				index[position] = len(refs)
				refs = append(refs, ledger.Ref{Stream: job.Stream(), Position: position})
			}
		}
	}
	loaded, err := ledger.LoadDecoded(ctx, r.log, refs)
	if err != nil {
		return nil, err
	}
	attempts := make([]Attempt, len(jobs))
	for i, job := range jobs {
		a := &attempts[i]
		for _, position := range job.attemptCommits() {
			for _, e := range loaded[index[position]].Events {
				a.take(job, e)
			}
		}
		if a.Payload, err = r.pick(loaded[index[job.PayloadAt()]], job, "payload", payloadOf); err != nil {
			return nil, err
		}
		if a.whole(job) && a.Created.Index().Equal(job.Index) {
			a.IndexThen = job.Index
		} else if err := r.fold(ctx, job, a); err != nil {
			return nil, err
		}
	}
	return attempts, nil
}

// attemptCommits names the commits that say all about the latest attempt of most jobs.
func (j *Job) attemptCommits() [4]domain.Position {
	beforeLast := j.Position
	if own := j.ownTrail(); len(own) > 1 {
		beforeLast = domain.Position(own[len(own)-2])
	}
	return [4]domain.Position{j.Position, j.PayloadAt(), beforeLast, j.last}
}

func (a *Attempt) take(job *Job, e domain.Event) {
	if e.Job != job.ID {
		return
	}
	switch fact := e.Fact.(type) {
	case *domain.JobCreated:
		a.Created = fact
	case *domain.JobStarted:
		if fact.Attempt == job.Attempt {
			a.Started = fact
		}
	case *domain.JobSucceeded:
		a.Succeeded = fact
	}
}

func (a *Attempt) whole(job *Job) bool {
	return a.Created != nil && (a.Started != nil || job.Attempt == 0) && (a.Succeeded != nil || job.State != domain.Succeeded)
}

// fold goes through all of a job's events.
func (r *Reads) fold(ctx context.Context, job *Job, a *Attempt) (err error) {
	var past domain.Job // it tells an edit that took effect from one that came too late
	var index domain.Index
	for page := (Page[Event]{More: true}); page.More; {
		if page, err = r.JobEvents(ctx, job, Paging{First: MaxPage, After: page.End}); err != nil {
			return err
		}
		for _, e := range page.Items {
			a.take(job, e.Event)
			past.Evolve(e.Event, e.Mark.Position)
			if given, gives := domain.IndexOf(e.Fact); gives && e.Mark.Position == max(past.Position, past.IndexedAt) {
				index = given
			}
			if _, begins := e.Fact.(*domain.JobStarted); begins {
				a.IndexThen = index
			}
		}
	}
	if !a.whole(job) {
		return fmt.Errorf("the events of job %s: %w", job.ID, ledger.ErrNoContent)
	}
	return nil
}

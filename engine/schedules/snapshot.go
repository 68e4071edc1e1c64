package schedules

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// snapshot is the schedules' cursors and runs at one moment of the database's clock.
type snapshot struct {
	now     time.Time
	cursors map[string]Cursor
	runs    map[string][]*query.Job // by schedule, newest first
	queues  map[string][]*query.Job // the unfinished runs, by queue
	// finished is the runs that a later snapshot need not read again.
	finished map[uuid.UUID]bool
}

// readSnapshot reads the cursors, and their runs but for those known to have finished.
func (s *Scheduler) readSnapshot(ctx context.Context, finished map[uuid.UUID]bool) (*snapshot, error) {
	seen := &snapshot{runs: map[string][]*query.Job{}, queues: map[string][]*query.Job{}, finished: map[uuid.UUID]bool{}}
	var err error
	if seen.cursors, seen.now, err = s.opts.Cursors.Read(ctx, s.names); err != nil {
		return nil, err
	}
	var ids []uuid.UUID
	var owners []string
	for name, cursor := range seen.cursors {
		for _, id := range cursor.Runs {
			if finished[id] {
				seen.finished[id] = true
			} else {
				ids = append(ids, id)
				owners = append(owners, name)
			}
		}
	}
	if len(ids) == 0 {
		return seen, nil
	}
	jobs, err := s.opts.Jobs.JobsByID(ctx, ids)
	for i, job := range jobs {
		if job == nil {
			continue
		}
		seen.runs[owners[i]] = append(seen.runs[owners[i]], job)
		if job.State.Finished() {
			seen.finished[job.ID] = true
			continue
		}
		for _, queue := range job.Queues {
			seen.queues[queue] = append(seen.queues[queue], job)
		}
	}
	return seen, err
}

// open returns a schedule's unfinished runs.
func (s *snapshot) open(name string) []*query.Job {
	return slices.DeleteFunc(slices.Clone(s.runs[name]), func(job *query.Job) bool { return job.State.Finished() })
}

// blocker returns the run that has stopped a queue, if one has.
func (s *snapshot) blocker(queue string) *query.Job {
	for _, job := range s.queues[queue] {
		if job.State == domain.Failed || job.State == domain.Blacklisted {
			return job
		}
	}
	return nil
}

// backlogged reports whether a run has waited for its first attempt for longer than a failover takes.
func (s *snapshot) backlogged(name string) bool {
	return slices.ContainsFunc(s.open(name), func(job *query.Job) bool {
		return job.Attempt == 0 && s.now.Sub(job.CreatedAt) > grace
	})
}

// givesWay reports whether a run that blocks is archived for the next one. In a queue
// that other jobs share, it is not: their order would be broken with nobody asked.
// Nor is an abandoned run, which may still be at work.
func givesWay(run *query.Job) bool {
	return run.State == domain.Failed && !run.Abandoned && !run.IsUnit() && intake.IsReserved(run.Queues[0])
}

// Package activity keeps what happened over time: throughput, waiting times,
// durations, and the operators' actions.
//
// It rides on the projection of jobs, so it shares that one's decoded batch,
// transaction and checkpoint. It writes a few rows per batch and none per job,
// and they depend only on the log, not on how that was cut into batches.
package activity

import (
	"context"
	_ "embed"
	"maps"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/readmodel"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/projections/internal/jobs"
)

//go:embed tables.sql
var tables string

// maxCached bounds the unfinished jobs that are remembered between batches.
const maxCached = 100_000

// WithJobs describes the projection of jobs, with the activity riding on it.
func WithJobs() generations.Spec {
	return jobs.Spec(tables, func() jobs.Rider { return (&fold{jobs: map[uuid.UUID]job{}}).apply })
}

type lookUp = func(uuid.UUID) (jobs.Known, bool)

type job struct {
	jobType string
	due     int64 // in microseconds since 1970, as started is
	started int64 // of its latest attempt; zero if that is not known
	delayed bool  // it has a row in job_delays
}

type fold struct {
	jobs   map[uuid.UUID]job
	pruned time.Time // the hour for which old periods were last deleted
}

func (f *fold) apply(ctx context.Context, tx pgx.Tx, commits []domain.Commit, unfinished lookUp) error {
	if len(commits) == 0 {
		return nil
	}
	if err := f.load(ctx, tx, commits, unfinished); err != nil {
		return err
	}
	c := changes{periods: map[periodKey]*readmodel.Tally{}, delays: map[uuid.UUID]time.Time{}}
	for i := range commits {
		commit := &commits[i]
		for n, e := range commit.Events {
			f.evolve(&c, commit.At, e)
			if isAction(e) {
				c.actions = append(c.actions, action{commit, n})
			}
		}
	}
	if len(f.jobs) > maxCached {
		maps.DeleteFunc(f.jobs, func(_ uuid.UUID, j job) bool { return j.started == 0 })
		if len(f.jobs) > maxCached/2 {
			clear(f.jobs)
		}
	}
	if hour := commits[len(commits)-1].At.Truncate(time.Hour); !hour.Equal(f.pruned) {
		f.pruned, c.prune = hour, hour
	}
	if err := c.write(ctx, tx); err != nil {
		return err
	}
	return forget(ctx, tx, commits)
}

// isAction leaves out submissions, but not resubmissions, and all that Jobledger does by itself.
func isAction(e domain.Event) bool {
	switch fact := e.Fact.(type) {
	case *domain.JobCreated:
		if fact.CopyOf == uuid.Nil {
			return false
		}
	case *domain.JobRestarted:
		if fact.Automatic {
			return false
		}
	case *domain.PurgesFenced: // a part of a hold
		return false
	}
	return !auth.IsBuiltIn(e.Actor)
}

// load looks up the jobs that are counted in the batch, and that it does not create nor the fold remember.
func (f *fold) load(ctx context.Context, tx pgx.Tx, commits []domain.Commit, unfinished lookUp) error {
	var anyDelayed bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM job_delays)`).Scan(&anyDelayed); err != nil {
		return err
	}
	var ids [][16]byte
	var running []bool
	seen := make(map[uuid.UUID]struct{}, len(commits))
	for i := range commits {
		for _, e := range commits[i].Events {
			var ends bool
			switch e.Fact.(type) {
			case *domain.JobCreated:
				seen[e.Job] = struct{}{}
				continue
			case *domain.JobSucceeded, *domain.JobFailed:
				ends = true
			case *domain.JobStarted, *domain.JobArchived:
			default:
				continue
			}
			if _, again := seen[e.Job]; again {
				continue
			}
			seen[e.Job] = struct{}{}
			if _, known := f.jobs[e.Job]; known {
				continue
			}
			known, ok := unfinished(e.Job)
			if !ok || anyDelayed {
				ids, running = append(ids, e.Job), append(running, ends)
				continue
			}
			j := newJob(storable(known.Type), known.CreatedAt, time.Time{})
			if ends && !known.StartedAt.IsZero() {
				j.started = known.StartedAt.UnixMicro()
			}
			f.jobs[e.Job] = j
		}
	}
	if len(ids) == 0 {
		return nil
	}
	rows, _ := tx.Query(ctx, `
		SELECT o.id, o.type, o.created_at,
		       CASE WHEN (SELECT true FROM job_delays LIMIT 1) THEN (SELECT run_at FROM job_delays WHERE id = o.id) END,
		       CASE WHEN running THEN (SELECT started_at FROM jobs_unfinished WHERE position = o.position) END
		FROM unnest($1::uuid[], $2::boolean[]) AS wanted (id, running), LATERAL (SELECT * FROM job_origins WHERE id = wanted.id LIMIT 1) o`,
		ids, running)
	var id [16]byte
	var jobType string
	var created time.Time
	var runAt, started zeronull.Timestamptz
	_, err := pgx.ForEachRow(rows, []any{&id, &jobType, &created, &runAt, &started}, func() error {
		j := newJob(jobType, created, time.Time(runAt))
		if at := time.Time(started); !at.IsZero() {
			j.started = at.UnixMicro()
		}
		f.jobs[id] = j
		return nil
	})
	return err
}

func newJob(jobType string, created, runAt time.Time) job {
	if runAt.UnixMicro() > created.UnixMicro() {
		return job{jobType: jobType, due: runAt.UnixMicro(), delayed: true}
	}
	return job{jobType: jobType, due: created.UnixMicro()}
}

func (f *fold) evolve(c *changes, at time.Time, e domain.Event) {
	switch fact := e.Fact.(type) {
	case *domain.JobCreated:
		j := newJob(storable(fact.Type), at, fact.RunAt)
		if f.jobs[e.Job] = j; j.delayed {
			c.delays[e.Job] = time.UnixMicro(j.due)
		}
		c.period(j, at).Created++
	case *domain.JobStarted:
		if j, known := f.jobs[e.Job]; known {
			if fact.Attempt == 1 {
				c.period(j, at).Wait.Observe(at.UnixMicro() - j.due)
			}
			c.endDelay(e.Job, j)
			j.started, j.delayed = at.UnixMicro(), false
			f.jobs[e.Job] = j
		}
	case *domain.JobFailed:
		if j, known := f.jobs[e.Job]; known {
			c.ran(j, at).Failed++
		}
	case *domain.JobSucceeded:
		if j, known := f.jobs[e.Job]; known {
			c.ran(j, at).Succeeded++
			delete(f.jobs, e.Job)
		}
	case *domain.JobArchived:
		if j, known := f.jobs[e.Job]; known {
			c.period(j, at).Archived++
			c.endDelay(e.Job, j)
			delete(f.jobs, e.Job)
		}
	}
}

// storable replaces the one character that an event can hold and PostgreSQL cannot.
func storable(text string) string { return strings.ReplaceAll(text, "\x00", "\uFFFD") }

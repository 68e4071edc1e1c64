// Package activity keeps what happened over time: throughput, waiting times,
// durations, the operators' actions, and who has read contents.
//
// It rides on the projection of jobs, so it shares that one's decoded batch,
// transaction and checkpoint. It writes a few rows per batch and none per job,
// and they depend only on the log, not on how that was cut into batches.
package activity

import (
	"context"
	_ "embed"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/projections/internal/jobs"
	"github.com/jobledger/jobledger/projections/query"
)

//go:embed tables.sql
var tables string

// WithJobs describes the projection of jobs, extended by the activity.
func WithJobs() generations.Spec {
	spec := jobs.Spec(tables+readTables, func() jobs.Extension { return new(fold) })
	spec.Upgrades[1] = addingReadTables(spec.Upgrades[1])
	return spec
}

type fold struct {
	changes
	stored map[uuid.UUID]time.Time // the rows of job_delays that the batch may end
	pruned time.Time               // the hour for which old periods were last deleted
}

func (f *fold) Begin(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
	f.changes, f.stored = changes{periods: map[periodKey]*query.Tally{}, delays: map[uuid.UUID]time.Time{}}, map[uuid.UUID]time.Time{}
	var anyDelayed bool
	if err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM job_delays)`).Scan(&anyDelayed); err != nil || !anyDelayed {
		return err
	}
	var ids [][16]byte
	for i := range commits {
		for _, e := range commits[i].Events {
			switch e.Fact.(type) {
			case *domain.JobStarted, *domain.JobArchived:
				ids = append(ids, e.Job)
			}
		}
	}
	var id [16]byte
	var runAt time.Time
	rows, _ := tx.Query(ctx, `SELECT id, run_at FROM job_delays WHERE id = ANY ($1)`, ids)
	_, err := pgx.ForEachRow(rows, []any{&id, &runAt}, func() error {
		f.stored[id] = runAt
		return nil
	})
	return err
}

func (f *fold) Observe(at time.Time, e *domain.Event, job jobs.Known) {
	switch fact := e.Fact.(type) {
	case *domain.JobCreated:
		if due := fact.RunAt.UnixMicro(); due > at.UnixMicro() {
			f.delays[e.Job] = time.UnixMicro(due)
		}
		f.period(job, at).Created++
	case *domain.JobStarted:
		if due := f.endDelay(e.Job, job); fact.Attempt == 1 {
			f.period(job, at).Wait.Observe(at.UnixMicro() - due.UnixMicro())
		}
	case *domain.JobFailed:
		f.ran(job, at).Failed++
	case *domain.JobSucceeded:
		f.ran(job, at).Succeeded++
	case *domain.JobArchived:
		f.endDelay(e.Job, job)
		f.period(job, at).Archived++
	}
}

// endDelay returns the time at which a job was due.
func (f *fold) endDelay(id uuid.UUID, job jobs.Known) time.Time {
	if due, delayed := f.delays[id]; delayed {
		delete(f.delays, id)
		return due
	}
	if due, delayed := f.stored[id]; delayed {
		delete(f.stored, id)
		f.due = append(f.due, id)
		return due
	}
	return job.CreatedAt
}

func (f *fold) Write(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
	for i := range commits {
		for n := range commits[i].Events {
			if isAction(commits[i].Events[n]) {
				f.actions = append(f.actions, action{&commits[i], n})
			}
		}
	}
	if hour := commits[len(commits)-1].At.Truncate(time.Hour); !hour.Equal(f.pruned) {
		f.pruned, f.prune = hour, hour
	}
	f.forgotten = jobs.Forgotten(commits)
	if err := writeReads(ctx, tx, commits); err != nil {
		return err
	}
	return f.write(ctx, tx)
}

// isAction leaves out submissions, but not those that operators make of other things, and all that Jobledger does by itself.
func isAction(e domain.Event) bool {
	switch fact := e.Fact.(type) {
	case *domain.JobCreated:
		if fact.CopyOf == uuid.Nil && !fact.Manual {
			return false
		}
	case *domain.JobRestarted:
		if fact.Automatic {
			return false
		}
	case *domain.ContentRead: // listed by itself
		return false
	case *domain.ConfigurationChanged, *domain.TokenCreated: // a node or SQL may be their actor, but people cause them
		return true
	case *domain.PurgesFenced: // a part of a hold
		return false
	}
	return !auth.IsBuiltIn(e.Actor)
}

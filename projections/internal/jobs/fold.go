// Package jobs is the built-in projections jobs and queues: one fold, since a
// queue's counters follow from its jobs' transitions.
//
// The tables depend only on the log, and not on how it was cut into batches.
// Events of a job that is finished or unknown, such as a forgotten one, change nothing.
package jobs

import (
	"context"
	_ "embed"
	"fmt"
	"maps"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/readmodel"
	"github.com/jobledger/jobledger/projections/internal/generations"
)

//go:embed tables.sql
var tables string

// maxCached bounds the unfinished jobs that are remembered between batches.
const maxCached = 32_768

// Known is what the fold knows of an unfinished job before a batch.
type Known struct {
	Type                 string
	CreatedAt, StartedAt time.Time
}

// A Rider is a further fold in the same transaction. It goes first, and so need not look up the jobs that this one has.
type Rider func(ctx context.Context, tx pgx.Tx, commits []domain.Commit, known func(uuid.UUID) (Known, bool)) error

// Spec describes the projection, with a rider and that one's tables.
func Spec(riderTables string, newRider func() Rider) generations.Spec {
	return generations.Spec{
		Name: readmodel.JobsProjection, Version: 1, Tables: tables + riderTables, Pace: 25 * time.Millisecond, Urgent: true,
		// Plans are made while the tables are empty, and must suit full ones.
		Settings: `SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL jit = off;
			SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off`,
		NewFold: func() generations.Fold { return (&fold{jobs: map[uuid.UUID]*job{}, rider: newRider()}).apply },
		Sketch: &generations.Sketch{
			NewFold: func() generations.Fold {
				return (&fold{jobs: map[uuid.UUID]*job{}, rider: newRider(), sketch: true}).apply
			},
			Complete: complete, Indexes: indexes,
		},
	}
}

// job is a row of jobs_unfinished or jobs_finished.
type job struct {
	domain.Job
	createdAt, startedAt, blockedAt, finishedAt time.Time
	trail                                       []int64
	log                                         domain.Position
	last                                        domain.Position
	cause                                       string
	touched, hasRow                             bool
}

type fold struct {
	jobs   map[uuid.UUID]*job
	rows   rows
	rider  Rider
	sketch bool
}

func (f *fold) apply(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
	if err := f.load(ctx, tx, f.missing(commits)); err != nil {
		return err
	}
	if err := f.rider(ctx, tx, commits, f.known); err != nil {
		return err
	}
	c := newChanges(f.sketch)
	for i := range commits {
		for _, e := range commits[i].Events {
			if err := f.evolve(c, &commits[i], e); err != nil {
				return err
			}
		}
	}
	for _, j := range c.jobs {
		c.count(j, 1)
		if j.touched = false; j.State.Finished() {
			delete(f.jobs, j.ID)
		}
	}
	f.trim()
	if err := c.write(ctx, tx, &f.rows); err != nil {
		return err
	}
	return f.forget(ctx, tx, commits)
}

func (f *fold) known(id uuid.UUID) (Known, bool) {
	if j := f.jobs[id]; j != nil {
		return Known{j.Type, j.createdAt, j.startedAt}, true
	}
	return Known{}, false
}

// missing gives the jobs that the commits are about, and that they do not create nor the fold remember.
func (f *fold) missing(commits []domain.Commit) (ids [][16]byte) {
	seen := make(map[uuid.UUID]struct{}, len(commits))
	for i := range commits {
		previous := uuid.Nil
		for _, e := range commits[i].Events {
			if e.Job == previous || e.Job == uuid.Nil {
				continue
			}
			previous = e.Job
			if _, again := seen[e.Job]; again || f.jobs[e.Job] != nil {
				continue
			}
			seen[e.Job] = struct{}{}
			if _, creates := e.Fact.(*domain.JobCreated); !creates {
				ids = append(ids, e.Job)
			}
		}
	}
	return ids
}

func (f *fold) evolve(c *changes, commit *domain.Commit, e domain.Event) error {
	j := f.jobs[e.Job]
	switch created, creates := e.Fact.(*domain.JobCreated); {
	case creates && len(created.Queues) == 0:
		return fmt.Errorf("job %s has no queue", e.Job)
	case creates:
		j = &job{createdAt: commit.At, trail: make([]int64, 0, 3)}
		f.jobs[e.Job] = j
		c.create(j, origin{commit, e, created})
	case j == nil || j.State.Finished():
		return nil
	default:
		c.touch(j)
	}
	wasBlocking := j.State.Blocking()
	j.evolve(commit, e)
	if j.State.Blocking() || wasBlocking {
		c.block(j)
	}
	if j.State.Finished() {
		c.tally(j.Queues, 0, -1)
	}
	return nil
}

func (j *job) evolve(commit *domain.Commit, e domain.Event) {
	restarts := j.Restarts
	j.Evolve(e, commit.Position)
	if j.last != commit.Position && len(j.trail) < readmodel.MaxTrail {
		j.trail = append(j.trail, int64(commit.Position))
	}
	j.last, j.cause = commit.Position, ""
	if readmodel.LogOf(e.Fact) != nil {
		j.log = commit.Position
	}
	if j.StartedAt == commit.Position {
		j.startedAt = commit.At
	}
	if j.Restarts != restarts {
		j.blockedAt = time.Time{}
	}
	switch {
	case j.State.Finished():
		j.finishedAt = commit.At
	case j.State.Blocking():
		if j.cause = cause(j.Error); j.blockedAt.IsZero() {
			j.blockedAt = commit.At
		}
	}
}

// trim forgets waiting jobs before running ones, whose next event is near.
func (f *fold) trim() {
	if len(f.jobs) <= maxCached {
		return
	}
	maps.DeleteFunc(f.jobs, func(_ uuid.UUID, j *job) bool { return j.State != domain.Running })
	if len(f.jobs) > maxCached/2 {
		clear(f.jobs)
	}
}

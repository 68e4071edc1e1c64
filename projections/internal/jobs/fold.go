// Package jobs is the built-in projections jobs and queues: one fold, since a
// queue's counters follow from its jobs' transitions.
//
// The tables depend only on the log, and not on how it was cut into batches.
// Events of a job that is finished or unknown, such as a forgotten one, change nothing,
// except that JobReindexed replaces a finished job's attributes, and JobReportedLate joins its trail.
package jobs

import (
	"cmp"
	"context"
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/projections/query"
)

var (
	//go:embed tables.sql
	jobTables string
	//go:embed flows.sql
	flowTables string
	//go:embed priority.sql
	priorityColumns string
	//go:embed views.sql
	views string

	tables = jobTables + flowTables + priorityColumns + changeIndexes + inlineColumns + causeColumns + views + jobsView
)

// changeIndexes serve the filter by the position of a job's last change.
const changeIndexes = `
	CREATE INDEX ON jobs_finished (last_position, position) WHERE ` + query.LongLived + `;
	CREATE INDEX ON jobs_unfinished (last_position, position) WHERE ` + query.LongLived + `;`

// stride is how many commits' rows go to the database at a time.
const stride = 256

// maxCached bounds the unfinished jobs that are remembered between batches.
const maxCached = 32_768

// Known is what the fold knows of an unfinished job just before an event, or at its creation.
type Known struct {
	Type                 string
	CreatedAt, StartedAt time.Time
}

// An Extension is a further fold in the same transaction, which need not look jobs up by itself.
type Extension interface {
	Begin(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error
	// Observe sees the batch's events of unfinished jobs.
	Observe(at time.Time, e *domain.Event, job Known)
	Write(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error
}

// Spec describes the projection, with an extension and its tables.
func Spec(extensionTables string, newExtension func() Extension) generations.Spec {
	return generations.Spec{
		Name: query.JobsProjection, Version: 3, Tables: tables + extensionTables, Pace: 25 * time.Millisecond, Urgent: true,
		Upgrades: map[int]generations.Upgrade{1: upgradeVersion1, 2: upgradeVersion2},
		Check:    check,
		// Plans are made while the tables are empty, and must suit full ones.
		Settings: `SET LOCAL plan_cache_mode = force_generic_plan; SET LOCAL jit = off;
			SET LOCAL enable_seqscan = off; SET LOCAL enable_bitmapscan = off`,
		NewFold: func() generations.Fold {
			return (&fold{jobs: map[uuid.UUID]*job{}, extension: newExtension(), parked: parked{limit: maxParked}}).apply
		},
		BulkLoad: &generations.BulkLoad{
			NewFold: func(empty bool) generations.Fold {
				return (&fold{jobs: map[uuid.UUID]*job{}, extension: newExtension(), parked: parked{limit: maxBulkParked}, bulk: true, whole: empty}).apply
			},
			Complete: complete, Indexes: slices.Concat(searchIndexes, version3Indexes, readersIndexes, ownIndexes),
		},
	}
}

// job is a row of jobs_unfinished or jobs_finished.
type job struct {
	domain.Job
	createdAt, startedAt, finishedAt time.Time
	blockedAt, causedAt              time.Time // of the first failure since the last restart, and the first with the present cause
	trail                            []int64
	log, sent                        domain.Position // of the latest commits with those
	followUps                        *domain.FollowUps
	ignored                          string
	last                             domain.Position
	cause                            string
	touched, hasRow, postponed       bool
	queue                            [1]string // may stand behind Queues
}

type fold struct {
	jobs      map[uuid.UUID]*job
	spare     []*job // those that have left jobs
	parked    parked
	postponed postponed
	rows      rows
	extension Extension

	bulk    bool
	whole   bool // it remembers every unfinished job
	indexed bool // the bulk load has ownIndexes
}

func (f *fold) apply(ctx context.Context, tx pgx.Tx, commits []domain.Commit, more bool) error {
	if len(commits) == 0 {
		return f.writeUnfinished(ctx, tx, f.newChanges(), more)
	}
	if err := f.recall(ctx, tx, commits); err != nil {
		return err
	}
	if err := f.extension.Begin(ctx, tx, commits); err != nil {
		return err
	}
	// The database takes the rows that will not change again while the rest are still being worked out.
	c, finished := f.newChanges(), make(chan []*job, len(commits)/stride+1)
	var writing errgroup.Group
	writing.Go(func() error { return writeFinal(ctx, tx, &f.rows, commits, finished) })
	if err := f.evolveAll(c, commits, finished, &writing); err != nil {
		return err
	}
	if err := writeFlows(ctx, tx, &f.rows, commits, c.jobs); err != nil {
		return err
	}
	if err := f.replaceIndexes(ctx, tx, c.indexes); err != nil {
		return err
	}
	if err := f.addLateReports(ctx, tx, c.late); err != nil {
		return err
	}
	forgotten := Forgotten(commits)
	if err := f.writeUnfinished(ctx, tx, c, more && len(forgotten) == 0); err != nil {
		return err
	}
	if err := f.extension.Write(ctx, tx, commits); err != nil {
		return err
	}
	return f.forget(ctx, tx, forgotten)
}

// evolveAll hands jobs to the writer as they finish, and waits for that, even if it panics.
func (f *fold) evolveAll(c *changes, commits []domain.Commit, finished chan<- []*job, writing *errgroup.Group) (err error) {
	defer func() {
		close(finished)
		err = cmp.Or(err, writing.Wait())
	}()
	for part := range slices.Chunk(commits, stride) {
		for i := range part {
			if err := f.evolve(c, &part[i]); err != nil {
				return err
			}
		}
		finished <- c.finished
		c.finished = nil
	}
	for _, j := range c.jobs {
		c.count(j, 1)
	}
	return nil
}

func (f *fold) evolve(c *changes, commit *domain.Commit) error {
	var j *job
	for i := range commit.Events {
		e := &commit.Events[i]
		switch created, creates := e.Fact.(*domain.JobCreated); {
		case creates && len(created.Queues) == 0:
			return fmt.Errorf("job %s has no queue", e.Job)
		case creates && f.bulk && f.parkNew(c, commit, e):
			continue
		case creates:
			j = f.remember(e.Job, created.Type, commit.At)
			c.create(j, created.Queues)
		default:
			if j == nil || j.ID != e.Job {
				j = f.find(e.Job, commit.Stream)
			}
			if j == nil || j.State.Finished() {
				c.reindexFinished(e, commit.Position)
				c.noteLateReport(e, commit.Position)
				continue
			}
			c.touch(j)
		}
		f.extension.Observe(commit.At, e, Known{j.Type, j.createdAt, j.startedAt})
		wasBlocking := j.State.Blocking()
		j.evolve(commit, *e)
		if j.IndexedAt == commit.Position {
			c.reindex(e, commit.Position)
		}
		if j.State.Blocking() || wasBlocking {
			c.block(j)
		}
		if j.State.Finished() {
			c.tally(j.Queues, 0, -1)
			c.finished = append(c.finished, j)
		}
	}
	return nil
}

func (f *fold) find(id uuid.UUID, stream string) *job {
	if j := f.jobs[id]; j != nil {
		return j
	}
	return f.unpark(id, stream)
}

// release takes a job out of f.jobs, and keeps its memory for another.
func (f *fold) release(j *job) {
	delete(f.jobs, j.ID)
	if len(f.spare) < maxCached {
		f.spare = append(f.spare, j)
	}
}

// remember returns a blank job, which is in f.jobs.
func (f *fold) remember(id uuid.UUID, jobType string, createdAt time.Time) (j *job) {
	if n := len(f.spare); n > 0 {
		j = f.spare[n-1]
		f.spare = slices.Delete(f.spare, n-1, n)
		*j = job{trail: j.trail[:0]}
	} else {
		j = &job{trail: make([]int64, 0, 3)}
	}
	j.ID, j.Type, j.createdAt = id, jobType, createdAt
	f.jobs[id] = j
	return j
}

func (j *job) evolve(commit *domain.Commit, e domain.Event) {
	restarts, summary := j.Restarts, j.Summary
	j.Evolve(e, commit.Position)
	if j.last != commit.Position && len(j.trail) < query.MaxTrail {
		j.trail = append(j.trail, int64(commit.Position))
	}
	j.last, j.cause = commit.Position, ""
	contents := ledger.ContentsOf(e.Fact)
	if contents.Log != nil {
		j.log = commit.Position
	}
	if contents.Sent != nil {
		j.sent = commit.Position
	}
	if success, ok := e.Fact.(*domain.JobSucceeded); ok {
		j.followUps, j.ignored = success.FollowUps, success.Ignored
	}
	if j.StartedAt == commit.Position {
		j.startedAt = commit.At
	}
	if j.Restarts != restarts {
		j.blockedAt, j.causedAt = time.Time{}, time.Time{}
	}
	switch {
	case j.State.Finished():
		j.finishedAt = commit.At
	case j.State.Blocking():
		j.cause = cause(j.Summary)
		if j.blockedAt.IsZero() {
			j.blockedAt = commit.At
		}
		if j.causedAt.IsZero() || summary != j.Summary && cause(summary) != j.cause {
			j.causedAt = commit.At
		}
	}
}

// trim forgets waiting jobs before running ones, whose next event is near.
func (f *fold) trim() {
	if len(f.jobs) <= maxCached {
		return
	}
	f.whole = false
	maps.DeleteFunc(f.jobs, func(_ uuid.UUID, j *job) bool { return j.State != domain.Running })
	if len(f.jobs) > maxCached/2 {
		clear(f.jobs)
	}
}

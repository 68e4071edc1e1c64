package query

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// FirstFilter chooses the unfinished jobs of a type that were created after a position or stand first in one of the queues.
type FirstFilter struct {
	Type   string
	After  domain.Position
	Queues []string
}

func (f FirstFilter) matches(job *domain.Job, queues map[string]bool) bool {
	return job.Type == f.Type && (job.Position > f.After || queues[job.Queues[0]])
}

// FirstUnfinished returns each queue's oldest job that matches, oldest first, and the position through which that is
// complete. The jobs have only what finds their payloads. It reads what the read models lack from
// the log, so it needs no running node.
func (r *Reads) FirstUnfinished(ctx context.Context, filter FirstFilter) ([]*Job, domain.Position, error) {
	head, err := r.log.Head(ctx)
	if err != nil {
		return nil, 0, err
	}
	from, _, err := checkpoint(ctx, r.pool)
	if err != nil {
		return nil, 0, err
	}
	if len(filter.Queues) == 0 {
		from = max(from, filter.After)
	}
	tail, err := r.readTail(ctx, filter, from, head)
	if err != nil {
		return nil, 0, err
	}
	projected, err := r.firstProjected(ctx, filter, tail.finished)
	if err != nil {
		return nil, 0, err
	}
	jobs := slices.AppendSeq(projected, maps.Values(tail.created))
	slices.SortFunc(jobs, func(a, b *Job) int { return cmp.Compare(a.Position, b.Position) })
	seen := map[string]bool{}
	return slices.DeleteFunc(jobs, func(job *Job) bool {
		behind := seen[job.Queues[0]]
		seen[job.Queues[0]] = true
		return behind
	}), head, nil
}

func (r *Reads) firstProjected(ctx context.Context, filter FirstFilter, finished [][16]byte) ([]*Job, error) {
	scan := func(row pgx.CollectableRow) (*Job, error) {
		job := &Job{Job: domain.Job{Type: filter.Type}}
		return job, row.Scan((*[16]byte)(&job.ID), &job.Position, &job.EditedAt, &job.Queues)
	}
	return collect(ctx, r, scan, `
		SELECT id, position, edited_position, coalesce(queues, ARRAY[queue]) FROM jobledger.jobs_unfinished
		WHERE position IN (
			SELECT min(position) FROM jobledger.jobs_unfinished u
			WHERE type = $1 AND (position > $2 OR queue = ANY ($3))
			  AND NOT EXISTS (SELECT FROM unnest($4::uuid[]) AS finished (id) WHERE finished.id = u.id)
			GROUP BY queue)`, filter.Type, int64(filter.After), filter.Queues, finished)
}

// logTail is what a stretch of the log changes about the unfinished jobs.
type logTail struct {
	created  map[uuid.UUID]*Job // those that match and are still unfinished
	finished [][16]byte
}

func (r *Reads) readTail(ctx context.Context, filter FirstFilter, after, through domain.Position) (logTail, error) {
	tail := logTail{created: map[uuid.UUID]*Job{}}
	if after >= through {
		return tail, nil
	}
	queues := make(map[string]bool, len(filter.Queues))
	for _, queue := range filter.Queues {
		queues[queue] = true
	}
	err := ledger.FollowThrough(ctx, r.log, after, through, func(batch ledger.Batch) error {
		for i := range batch.Commits {
			commit, err := batch.Commits[i].Decode()
			if err != nil {
				return err
			}
			tail.fold(commit, func(job *domain.Job) bool { return filter.matches(job, queues) })
		}
		return nil
	})
	return tail, err
}

func (t *logTail) fold(commit domain.Commit, wanted func(*domain.Job) bool) {
	for _, e := range commit.Events {
		switch e.Fact.(type) {
		case *domain.JobCreated:
			job := new(Job)
			job.Evolve(e, commit.Position)
			if wanted(&job.Job) {
				t.created[e.Job] = job
			}
		case *domain.JobSucceeded, *domain.JobArchived:
			delete(t.created, e.Job)
			t.finished = append(t.finished, e.Job)
		}
	}
}

package query

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// Dependents hands over the unfinished jobs that wait for others, as they stood at the position asOf.
func (r *Reads) Dependents(ctx context.Context, each func(*domain.Job)) (asOf domain.Position, err error) {
	err = r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		if asOf, _, err = checkpoint(ctx, tx); err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `SELECT id, position, coalesce(queues, ARRAY[queue]), detail FROM jobledger.jobs_unfinished WHERE depends_on IS NOT NULL`)
		defer rows.Close()
		for rows.Next() {
			var job domain.Job
			var detail []byte
			if err := rows.Scan(&job.ID, &job.Position, &job.Queues, &detail); err != nil {
				return err
			}
			if err := json.Unmarshal(detail, &job); err != nil {
				return err
			}
			each(&job)
		}
		return rows.Err()
	})
	if err != nil {
		return 0, fmt.Errorf("read the jobs that wait for others: %w", err)
	}
	return asOf, nil
}

// waitingOn gives the first jobs, at most MaxPage, that still depend on one of these.
func (r *Reads) waitingOn(ctx context.Context, ids []uuid.UUID) ([]*Job, error) {
	return r.jobsWhere(ctx, `SELECT position FROM jobledger.jobs_unfinished WHERE depends_on && $1::uuid[] ORDER BY position LIMIT $2`, ids, MaxPage)
}

// line gives a queue's first unfinished jobs after a position, units included.
func (r *Reads) line(ctx context.Context, queue string, after domain.Position, limit int) ([]*Job, error) {
	return r.jobsWhere(ctx, `
		(SELECT position FROM jobledger.jobs_unfinished WHERE (queue, position) > ($1, $2) AND queue <= $1 ORDER BY queue, position LIMIT $3)
		UNION
		(SELECT position FROM jobledger.job_places WHERE queue = $1 AND ended = $4 AND position > $2 ORDER BY position LIMIT $3)
		ORDER BY position LIMIT $3`, queue, int64(after), limit, int64(NotEnded))
}

func (r *Reads) jobsWhere(ctx context.Context, positionsSQL string, args ...any) (jobs []*Job, err error) {
	err = r.snapshot(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, positionsSQL, args...)
		positions, err := pgx.CollectRows(rows, pgx.RowTo[int64])
		if err == nil {
			jobs, err = jobsAt(ctx, tx, positions)
		}
		return err
	})
	slices.SortFunc(jobs, func(a, b *Job) int { return cmp.Compare(a.Position, b.Position) })
	return jobs, err
}

package jobs

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/readmodel"
)

// A sketch lacks these indexes, the queues' counters, and the rows in jobs_unfinished of
// fresh jobs. Most of those would be deleted again before the rebuild ends.
var indexes = []string{
	`CREATE INDEX IF NOT EXISTS job_origins_type_position_idx ON job_origins (type, position)`,
	`CREATE INDEX IF NOT EXISTS job_origins_queue_position_idx ON job_origins (queue, position)`,
	`CREATE INDEX IF NOT EXISTS job_origins_created_at_position_idx ON job_origins (created_at, position)`,
	`CREATE INDEX IF NOT EXISTS jobs_finished_node_position_idx ON jobs_finished (node, position)`,
	`CREATE UNIQUE INDEX IF NOT EXISTS job_terms_pkey ON job_terms (term, position)`,
}

// fresh reports whether a job's row in job_origins says all about it.
func (j *job) fresh() bool { return j.last == j.Position && j.Plain() }

func freshJob(j domain.Job) *job {
	j.State = domain.Created
	return &job{Job: j, trail: append(make([]int64, 0, 3), int64(j.Position)), last: j.Position}
}

// complete adds the rows that a sketch lacks.
func complete(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		SET LOCAL enable_seqscan = on; SET LOCAL enable_nestloop = off;
		DECLARE fresh NO SCROLL CURSOR FOR
			SELECT id, position, type, queue, payload_size FROM job_origins o
			WHERE EXISTS (SELECT FROM job_counts WHERE span = 0 AND state = 'CREATED')
			  AND NOT EXISTS (SELECT FROM jobs_finished WHERE position = o.position)
			  AND NOT EXISTS (SELECT FROM jobs_unfinished WHERE position = o.position)`)
	for more := true; err == nil && more; {
		more, err = copyFresh(ctx, tx)
	}
	if err == nil {
		_, err = tx.Exec(ctx, `
			INSERT INTO queues (name, jobs, unfinished)
			SELECT queue, sum(jobs), sum(unfinished) FROM (
				SELECT queue, count(*) AS jobs, 0 AS unfinished FROM job_origins GROUP BY queue
				UNION ALL SELECT queue, 0, count(*) FROM jobs_unfinished GROUP BY queue
				UNION ALL SELECT queue, count(*), count(*) FILTER (WHERE ended = $1) FROM job_places WHERE further GROUP BY queue
			) counts GROUP BY queue
			ON CONFLICT (name) DO UPDATE SET jobs = excluded.jobs, unfinished = excluded.unfinished`, int64(readmodel.NotEnded))
	}
	if err != nil {
		return fmt.Errorf("complete the rebuilt jobs: %w", err)
	}
	return nil
}

func copyFresh(ctx context.Context, tx pgx.Tx) (more bool, err error) {
	var c changes
	found, _ := tx.Query(ctx, `FETCH 10000 FROM fresh`, pgx.QueryExecModeExec)
	c.jobs, err = pgx.CollectRows(found, func(row pgx.CollectableRow) (*job, error) {
		j := domain.Job{Queues: make([]string, 1)}
		err := row.Scan(&j.ID, &j.Position, &j.Type, &j.Queues[0], &j.PayloadSize)
		return freshJob(j), err
	})
	if err != nil {
		return false, err
	}
	return len(c.jobs) > 0, new(rows).copy(ctx, tx, "jobs_unfinished", c.unfinishedRows)
}

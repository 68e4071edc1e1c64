package jobs

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// While a rebuild is a bulk load, its tables lack the indexes below, the queues' counters, and the rows in jobs_unfinished of
// fresh jobs. Most of those would be deleted again before the rebuild ends. Its job_terms
// has the values with which jobs were created, and not those that replaced them.
var (
	// ownIndexes are those by which the fold reads jobs back.
	ownIndexes = []string{
		`CREATE INDEX IF NOT EXISTS job_origins_id_idx ON job_origins (id)`,
		`CREATE UNIQUE INDEX IF NOT EXISTS jobs_finished_pkey ON jobs_finished (position)`,
	}
	// searchIndexes and readersIndexes begin with the slowest, so that none of those is left to be made alone at the end.
	readersIndexes = []string{
		`CREATE INDEX IF NOT EXISTS job_origins_type_position_idx ON job_origins (type, position)`,
		`CREATE INDEX IF NOT EXISTS jobs_finished_node_position_idx ON jobs_finished (node, position)`,
		`CREATE INDEX IF NOT EXISTS job_origins_queue_position_idx ON job_origins (queue, position)`,
		`CREATE UNIQUE INDEX IF NOT EXISTS job_origins_pkey ON job_origins (position)`,
		`CREATE INDEX IF NOT EXISTS jobs_unfinished_queue_position_idx ON jobs_unfinished (queue, position)`,
		`CREATE INDEX IF NOT EXISTS jobs_unfinished_state_position_idx ON jobs_unfinished (state, position)`,
		`CREATE INDEX IF NOT EXISTS jobs_unfinished_node_position_idx ON jobs_unfinished (node, position) WHERE node IS NOT NULL`,
	}
	searchIndexes = []string{
		`CREATE UNIQUE INDEX IF NOT EXISTS job_terms_pkey ON job_terms (name, term, spelling, position)`,
		`CREATE INDEX IF NOT EXISTS job_origins_short_id_idx ON job_origins (` + query.ShortIDKey + `)`,
		`CREATE INDEX IF NOT EXISTS job_origins_source_idx ON job_origins (` + query.SourceKey + `, position) WHERE source IS NOT NULL`,
	}
	// version3Indexes are those of the inline attributes, and the one by which retention finds the jobs that were reindexed.
	version3Indexes = []string{
		`CREATE UNIQUE INDEX IF NOT EXISTS job_origins_term1_idx ON job_origins (name1, term1, spelling1, position) WHERE name1 IS NOT NULL`,
		`CREATE UNIQUE INDEX IF NOT EXISTS job_origins_term2_idx ON job_origins (name2, term2, spelling2, position) WHERE name2 IS NOT NULL`,
		`CREATE INDEX IF NOT EXISTS job_origins_indexed_idx ON job_origins (indexed_position) WHERE indexed_position IS NOT NULL`,
	}
)

// index gives a bulk load the indexes that its fold needs once it has to read jobs back.
func (f *fold) index(ctx context.Context, tx pgx.Tx) (err error) {
	if f.bulk && !f.indexed {
		f.indexed = true
		_, err = tx.Exec(ctx, `SET LOCAL statement_timeout = 0;`+strings.Join(ownIndexes, ";"))
	}
	return err
}

// fresh reports whether a job's row in job_origins says all about it.
func (j *job) fresh() bool { return j.last == j.Position && j.Plain() }

// makeFresh fills in a job that has only its id and type.
func (j *job) makeFresh(position domain.Position, queue string, size int64) {
	j.queue[0] = queue
	j.Position, j.Queues, j.State, j.PayloadSize = position, j.queue[:], domain.Created, size
	j.trail, j.last = append(j.trail, int64(position)), position
}

// complete adds the rows that a bulk load lacks.
func complete(ctx context.Context, tx pgx.Tx) error {
	_, err := tx.Exec(ctx, `
		SET LOCAL enable_seqscan = on; SET LOCAL enable_nestloop = off;
		DECLARE fresh NO SCROLL CURSOR FOR
			SELECT id, position, type, queue, payload_size, created_at, coalesce(priority, 0) FROM job_origins o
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
			ON CONFLICT (name) DO UPDATE SET jobs = excluded.jobs, unfinished = excluded.unfinished`, int64(query.NotEnded))
	}
	if err == nil {
		err = completeTerms(ctx, tx)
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
		j := new(job)
		err := row.Scan(&j.ID, &j.Position, &j.Type, &j.queue[0], &j.PayloadSize, &j.createdAt, (*uint8)(&j.Priority))
		j.makeFresh(j.Position, j.queue[0], j.PayloadSize)
		return j, err
	})
	if err != nil {
		return false, err
	}
	return len(c.jobs) > 0, copyRows(ctx, tx, new(rows), "jobs_unfinished", slices.Values(c.jobs), c.unfinishedRow)
}

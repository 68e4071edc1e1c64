package query

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// Leaving queues out of a backlog means reading it a second time later. That pays
// only if they hold this many jobs, and at least half of all.
const worthSettingAside = 10_000

// longBlocked names the queues that a backlog can do without for now: long ones without
// units, whose heads stay as they are until an operator acts.
func longBlocked(ctx context.Context, tx pgx.Tx) (queues []string, err error) {
	err = tx.QueryRow(ctx, `
		SELECT CASE WHEN sum(unfinished) >= greatest($1, (
			SELECT sum(jobs) / 2 FROM jobledger.job_counts WHERE span = 0 AND state NOT IN ('SUCCEEDED', 'ARCHIVED')
		)) THEN array_agg(name) END FROM (
			SELECT q.name, q.unfinished FROM jobledger.queues q, LATERAL (
				SELECT state, archive_requested FROM jobledger.jobs_unfinished
				WHERE (queue, position) > (q.name, 0) AND queue <= q.name ORDER BY queue, position LIMIT 1
			) head
			WHERE q.cause IS NOT NULL AND q.unfinished >= 100
			  AND head.state IN ('FAILED', 'BLACKLISTED') AND NOT head.archive_requested
			  AND NOT EXISTS (SELECT FROM jobledger.job_places WHERE queue = q.name AND ended = $2)
			LIMIT 10000
		) blocked`, worthSettingAside, int64(NotEnded)).Scan(&queues)
	return queues, err
}

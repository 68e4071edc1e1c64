package jobs

import (
	"context"

	"github.com/jackc/pgx/v5"
)

// check compares the tables' rows with their counters. It is a generations.Check, and so also meets the tables of earlier versions.
func check(ctx context.Context, tx pgx.Tx) (damage string, _ error) {
	var hasMoreValues bool
	err := tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM pg_attribute WHERE attrelid = 'job_origins'::regclass AND attname = 'more_values')`).Scan(&hasMoreValues)
	if err != nil {
		return "", err
	}
	needsTerms := `attributes <> '{}'`
	if hasMoreValues {
		needsTerms += ` OR more_values <> '{}' OR truncated <> '{}'`
	}
	err = tx.QueryRow(ctx, `
		SELECT CASE
			WHEN total <> (SELECT count(*) FROM job_origins) THEN 'job_origins and job_counts disagree'
			WHEN unfinished <> (SELECT count(*) FROM jobs_unfinished) THEN 'jobs_unfinished and job_counts disagree'
			WHEN total - unfinished <> (SELECT count(*) FROM jobs_finished) THEN 'jobs_finished and job_counts disagree'
			WHEN total + (SELECT count(*) FROM job_places WHERE further) <> (SELECT coalesce(sum(jobs), 0) FROM queues)
				THEN 'queues, job_places and job_counts disagree'
			WHEN NOT EXISTS (SELECT FROM job_terms) AND EXISTS (SELECT FROM job_origins WHERE `+needsTerms+`) THEN 'job_terms is empty'
			ELSE ''
		END FROM (
			SELECT coalesce(sum(jobs), 0) AS total, coalesce(sum(jobs) FILTER (WHERE state NOT IN ('SUCCEEDED', 'ARCHIVED')), 0) AS unfinished
			FROM job_counts WHERE span = 0
		) counted`).Scan(&damage)
	return damage, err
}

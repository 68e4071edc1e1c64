package activity

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// forget removes the rows that name the jobs which purges among the commits forgot.
// The tallies name no job, and keep counting those until a rebuild.
func forget(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
	var ids [][16]byte
	for i := range commits {
		if commits[i].Stream != domain.PurgeStream {
			continue
		}
		if purge, ok := commits[i].Events[0].Fact.(*domain.JobsPurged); ok {
			for _, id := range purge.Forgotten {
				ids = append(ids, id)
			}
		}
	}
	if len(ids) == 0 {
		return nil
	}
	_, err := tx.Exec(ctx, `
		WITH delays AS (DELETE FROM job_delays WHERE id = ANY ($1))
		DELETE FROM operator_actions WHERE (job_id IN (SELECT unnest($1::uuid[]))) IS TRUE`, ids)
	return err
}

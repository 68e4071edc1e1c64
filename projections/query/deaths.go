package query

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Deaths returns the nodes that were found dead within a day, each with its last sign of life before that.
func (r *Reads) Deaths(ctx context.Context) (map[string]time.Time, error) {
	deaths := map[string]time.Time{}
	var node string
	var at time.Time
	rows, _ := r.pool.Query(ctx, `SELECT node, seen_at FROM jobledger.node_deaths WHERE seen_at > now() - interval '1 day'`)
	_, err := pgx.ForEachRow(rows, []any{&node, &at}, func() error {
		deaths[node] = at.UTC()
		return nil
	})
	return deaths, err
}

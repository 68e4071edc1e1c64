package query

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// LastArrivals returns for each job type when its latest job that is no copy was created, or zero if it has none.
// So that many copies are not read again and again, it gives up on a type at the first copy from before the type's time in from.
func (r *Reads) LastArrivals(ctx context.Context, types []string, from []time.Time) ([]time.Time, error) {
	scan := func(row pgx.CollectableRow) (at time.Time, _ error) {
		err := row.Scan((*zeronull.Timestamptz)(&at))
		return at, err
	}
	// Written as a range, the condition can be served only by the index on the type.
	return collect(ctx, r, scan, `
		SELECT (
			SELECT CASE WHEN copy_of IS NULL THEN created_at END FROM (
				SELECT created_at, (SELECT copy_of FROM jobledger.job_links WHERE position = o.position)
				FROM jobledger.job_origins o WHERE type >= wanted.name AND type <= wanted.name ORDER BY type DESC, position DESC OFFSET 0
			) latest WHERE copy_of IS NULL OR created_at < wanted.since LIMIT 1
		) FROM unnest($1::text[], $2::timestamptz[]) WITH ORDINALITY AS wanted (name, since, n) ORDER BY n`, types, from)
}

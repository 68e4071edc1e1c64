package query

import (
	"context"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// descendantsSQL picks those follow-ups at some positions that have a job of a type above them.
const descendantsSQL = `
	WITH RECURSIVE above (position, parent, found) AS (
		SELECT position, parent, false FROM jobledger.job_links WHERE position = ANY ($1)
		UNION ALL
		SELECT above.position, (SELECT parent FROM jobledger.job_links WHERE position = o.position), o.type = $2
		FROM above, LATERAL (SELECT position, type FROM jobledger.job_origins WHERE id = above.parent LIMIT 1) o WHERE NOT above.found
	)
	SELECT position FROM above WHERE found`

// WithDescendants returns jobs after a position, oldest first: those of a type, and all that followed from them.
// It looks at up to limit jobs of the type and as many follow-ups, and gives the position to go on from, or zero at the end.
func (r *Reads) WithDescendants(ctx context.Context, jobType string, after domain.Position, limit int) (jobs []*Job, next domain.Position, err error) {
	err = r.snapshot(ctx, func(tx pgx.Tx) error {
		positions := func(sql string, args ...any) ([]int64, error) {
			rows, _ := tx.Query(ctx, sql, args...)
			return pgx.CollectRows(rows, pgx.RowTo[int64])
		}
		own, err := positions(`SELECT position FROM jobledger.job_origins WHERE type = $1 AND position > $2 ORDER BY position LIMIT $3`, jobType, int64(after), limit)
		if err != nil {
			return err
		}
		linked, err := positions(`SELECT position FROM jobledger.job_links WHERE position > $1 ORDER BY position LIMIT $2`, int64(after), limit)
		if err != nil {
			return err
		}
		through := int64(math.MaxInt64)
		for _, list := range [][]int64{own, linked} {
			if len(list) == limit {
				through = min(through, list[limit-1])
				next = domain.Position(through)
			}
		}
		past := func(position int64) bool { return position > through }
		descendants, err := positions(descendantsSQL, slices.DeleteFunc(linked, past), jobType)
		if err != nil {
			return err
		}
		all := slices.Concat(slices.DeleteFunc(own, past), descendants)
		slices.Sort(all)
		jobs, err = jobsAt(ctx, tx, slices.Compact(all))
		return err
	})
	return jobs, next, err
}

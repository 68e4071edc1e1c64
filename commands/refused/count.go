package refused

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
)

// CountByType counts the waiting messages that first came in a period, by the type that they named.
// No types means all, and a zero time is no bound.
func (s Store) CountByType(ctx context.Context, types []string, from, to time.Time) (map[string]int64, error) {
	rows, _ := s.Pool.Query(ctx, `
		SELECT type, count(*) FROM jobledger.refused_messages
		WHERE `+waiting+` AND refused_at >= coalesce($2::timestamptz, '-infinity') AND refused_at < coalesce($3::timestamptz, 'infinity')
		GROUP BY type`, types, zeronull.Timestamptz(from), zeronull.Timestamptz(to))
	counts := map[string]int64{}
	var jobType string
	var count int64
	_, err := pgx.ForEachRow(rows, []any{&jobType, &count}, func() error {
		counts[jobType] = count
		return nil
	})
	return counts, err
}

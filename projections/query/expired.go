package query

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// Expiry is the rule of one job type.
type Expiry struct {
	Type   string
	Before time.Time // a job that finished by then is past its retention
	Forget bool
}

// Expired names the streams of jobs past their retention: those that are to be forgotten,
// or else those whose end, or later reindexing, is yet to be copied. It looks at a bounded number of jobs after
// a position, and gives the position to go on from, or zero at the end.
func (r *Reads) Expired(ctx context.Context, rules []Expiry, toForget bool, after domain.Position) (streams []string, next domain.Position, err error) {
	const window = 2000
	var types []string
	var befores []time.Time
	var forgets []bool
	var latest time.Time
	for _, rule := range rules {
		if toForget && !rule.Forget {
			continue
		}
		types, befores, forgets = append(types, rule.Type), append(befores, rule.Before), append(forgets, rule.Forget)
		if rule.Before.After(latest) {
			latest = rule.Before
		}
	}
	if len(types) == 0 {
		return nil, 0, nil
	}
	err = r.snapshot(ctx, func(tx pgx.Tx) error {
		err := tx.QueryRow(ctx, `
			SELECT coalesce(max(position) FILTER (WHERE created_at <= $2), 0)
			FROM (SELECT position, created_at FROM jobledger.job_origins WHERE position > $1 ORDER BY position LIMIT $3) o`,
			int64(after), latest, window).Scan(&next)
		if err != nil || next == 0 {
			return err
		}
		rows, _ := tx.Query(ctx, `
			SELECT CASE WHEN o.queues IS NULL THEN o.queue END, o.id FROM jobledger.job_origins o
			JOIN unnest($3::text[], $4::timestamptz[], $5::boolean[]) AS rule (type, before, forget) ON rule.type COLLATE "C" = o.type,
			LATERAL (SELECT * FROM jobledger.jobs_finished WHERE position = o.position LIMIT 1) f
			WHERE o.position > $1 AND o.position <= $2 AND f.finished_at <= rule.before AND CASE
				WHEN rule.forget AND f.edits IS NULL AND f.state = 'SUCCEEDED'
					AND (SELECT block FROM jobledger.cold_commit(o.position)) IS NULL THEN $6
				ELSE NOT $6 AND `+history.NotCatalogued("greatest(f.last_position, o.indexed_position)")+` END
			ORDER BY o.position`, int64(after), int64(next), types, befores, forgets, toForget)
		var queue *string
		var id [16]byte
		_, err = pgx.ForEachRow(rows, []any{&queue, &id}, func() error {
			if queue == nil {
				streams = append(streams, domain.UnitStream(id))
			} else {
				streams = append(streams, domain.QueueStream(*queue))
			}
			return nil
		})
		return err
	})
	return streams, next, err
}

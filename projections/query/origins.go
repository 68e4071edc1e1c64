package query

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Ledger gives the log that the queries read, which includes cold storage.
func (r *Reads) Ledger() ledger.Log { return r.log }

// Origin is what a job's later events do not repeat.
type Origin struct {
	Type   string
	Queues []string
}

// Origins finds jobs that were created at or before a position. It waits for the
// read models only if they lack one, and leaves out those that are gone.
func (r *Reads) Origins(ctx context.Context, ids []uuid.UUID, through domain.Position) (map[uuid.UUID]Origin, error) {
	found := make(map[uuid.UUID]Origin, len(ids))
	for waited := false; ; waited = true {
		var missing [][16]byte
		for _, id := range ids {
			if _, known := found[id]; !known {
				missing = append(missing, id)
			}
		}
		if len(missing) == 0 {
			return found, nil
		}
		if waited {
			if err := r.Wait(ctx, through); err != nil {
				return nil, err
			}
		}
		err := r.snapshot(ctx, func(tx pgx.Tx) error { return addOrigins(ctx, tx, found, missing) })
		if err != nil || waited {
			return found, err
		}
	}
}

func addOrigins(ctx context.Context, tx pgx.Tx, found map[uuid.UUID]Origin, ids [][16]byte) error {
	rows, err := tx.Query(ctx, `
		SELECT o.id, o.type, coalesce(o.queues, ARRAY[o.queue])
		FROM unnest($1::uuid[]) AS wanted (id), LATERAL (SELECT * FROM jobledger.job_origins WHERE id = wanted.id LIMIT 1) o`, ids)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var id [16]byte
		var origin Origin
		if err := rows.Scan(&id, &origin.Type, &origin.Queues); err != nil {
			return err
		}
		found[id] = origin
	}
	return rows.Err()
}

package query

import (
	"context"
	"slices"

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
	domain.Index
}

// Origins finds jobs that were created at or before a position. It waits for the
// read models only if they lack one, and leaves out those that are gone.
func (r *Reads) Origins(ctx context.Context, ids []uuid.UUID, through domain.Position) (map[uuid.UUID]Origin, error) {
	found := make(map[uuid.UUID]Origin, len(ids))
	err := r.addOrigins(ctx, found, ids)
	missing := slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return found[id].Queues != nil })
	if err != nil || len(missing) == 0 {
		return found, err
	}
	if err := r.Wait(ctx, through); err != nil {
		return nil, err
	}
	return found, r.addOrigins(ctx, found, missing)
}

func (r *Reads) addOrigins(ctx context.Context, found map[uuid.UUID]Origin, ids []uuid.UUID) error {
	if len(ids) == 0 {
		return nil
	}
	type row struct {
		ID [16]byte
		Origin
	}
	rows, err := collect(ctx, r, pgx.RowToStructByPos[row], `
		SELECT o.id, o.type, coalesce(o.queues, ARRAY[o.queue]), `+AttributesColumn+`, o.more_values, o.truncated
		FROM unnest($1::uuid[]) AS wanted (id), LATERAL (SELECT * FROM jobledger.job_origins WHERE id = wanted.id LIMIT 1) o`, rawIDs(ids))
	for _, row := range rows {
		found[row.ID] = row.Origin
	}
	return err
}

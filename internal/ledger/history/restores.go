package history

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// Restore is a restore that has been noticed.
type Restore struct {
	LostAfter, LostThrough domain.Position
	Evidence               string
	Event                  domain.Position // of its LedgerRestored; zero until that is written
}

// LatestRestore returns the latest restore that recover has begun to record, or nil.
func (h *History) LatestRestore(ctx context.Context) (*Restore, error) {
	rows, _ := h.pool.Query(ctx, `
		SELECT lost_after, lost_through, evidence, coalesce(event, 0) FROM jobledger.restores ORDER BY lost_through DESC LIMIT 1`)
	found, err := pgx.CollectRows(rows, pgx.RowToAddrOfStructByPos[Restore])
	if err != nil || len(found) == 0 {
		return nil, err
	}
	return found[0], nil
}

// NoteRestore stores a restore, or its event once there is one.
func (h *History) NoteRestore(ctx context.Context, r *Restore) error {
	return h.exec(ctx, "note a restore", `
		INSERT INTO jobledger.restores AS r VALUES ($1, $2, $3, nullif($4::bigint, 0))
		ON CONFLICT (lost_through) DO UPDATE SET event = coalesce(r.event, excluded.event)`,
		int64(r.LostThrough), int64(r.LostAfter), r.Evidence, int64(r.Event))
}

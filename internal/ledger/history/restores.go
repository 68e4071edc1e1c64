package history

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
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

// Err returns the error with which work stops until the restore is recorded.
func (r *Restore) Err() error {
	return fmt.Errorf("%w: %s. Work is stopped until `jobledger housekeeping run recover` has recorded the loss", ledger.ErrRewound, r.Evidence)
}

// NotedLoss returns the loss that the log has noted and recover has yet to take up, or nil.
func (h *History) NotedLoss(ctx context.Context) (*Restore, error) {
	tracker, tracks := h.Log.(ledger.Tracker)
	if !tracks {
		return nil, nil
	}
	loss, err := tracker.Loss(ctx)
	if err != nil || loss == nil {
		return nil, err
	}
	found := &Restore{
		LostAfter: loss.After, LostThrough: loss.Through,
		Evidence: fmt.Sprintf("it lacks the commits after position %d, and a node had seen them reach %d", loss.After, loss.Through),
	}
	// Restores are told apart by where they end, so this one ends no earlier than the last one's record.
	latest, err := h.LatestRestore(ctx)
	if err != nil {
		return nil, err
	}
	if latest != nil {
		found.LostThrough = max(found.LostThrough, latest.Event)
	}
	return found, nil
}

// Unrecorded returns the loss that the database itself knows of, and that has no LedgerRestored yet, or nil.
func (h *History) Unrecorded(ctx context.Context) (*Restore, error) {
	noted, err := h.NotedLoss(ctx) // first, since recover turns it into the other
	if err != nil || noted != nil {
		return noted, err
	}
	begun, err := h.LatestRestore(ctx)
	if err != nil || begun == nil || begun.Event != 0 {
		return nil, err
	}
	return begun, nil
}

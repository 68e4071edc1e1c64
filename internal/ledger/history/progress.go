package history

import (
	"context"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// Progress is how far retention has gone through the jobs of the read models.
// Of the jobs that it has passed, only the pending ones may still need a copy, or to be forgotten.
type Progress struct {
	Step       int64                      // rises with each change
	Generation int                        // of the read models
	Reindexed  domain.Position            // of the latest reindexing that was noted
	Types      map[string]domain.Position // of the latest job of each type that was passed
}

// Progress returns the progress through a generation of the read models. That through another one is dropped,
// since the tables that a rebuild replaced may have lacked jobs.
func (h *History) Progress(ctx context.Context, generation int) (p *Progress, _ error) {
	err := h.change(ctx, "read how far retention has come", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `
			WITH reset AS (
				UPDATE jobledger.retention_progress SET step = step + 1, generation = $1, reindexed = 0, types = '{}' WHERE generation <> $1 RETURNING 1
			)
			DELETE FROM jobledger.retention_pending WHERE EXISTS (SELECT FROM reset)`, generation)
		if err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `SELECT step, generation, reindexed, types FROM jobledger.retention_progress`)
		p, err = pgx.CollectOneRow(rows, pgx.RowToAddrOfStructByPos[Progress])
		return err
	})
	return p, err
}

// SaveProgress stores the progress together with the jobs that become pending and those that cease to be.
// It stores nothing, and returns false, if another run has changed the progress since it was read.
func (h *History) SaveProgress(ctx context.Context, p *Progress, add, remove []domain.Position) (saved bool, _ error) {
	err := h.change(ctx, "note how far retention has come", func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `UPDATE jobledger.retention_progress SET step = step + 1, reindexed = $2, types = $3 WHERE step = $1`,
			p.Step, p.Reindexed, p.Types)
		saved = tag.RowsAffected() == 1
		if !saved {
			return err
		}
		_, err = tx.Exec(ctx, `
			WITH added AS (INSERT INTO jobledger.retention_pending SELECT unnest($1::bigint[]) ON CONFLICT DO NOTHING)
			DELETE FROM jobledger.retention_pending WHERE position = ANY ($2)`, add, remove)
		return err
	})
	if err != nil || !saved {
		return false, err
	}
	p.Step++
	return true, nil
}

// Pending lists the positions of the pending jobs, a page at a time.
func (h *History) Pending(ctx context.Context, after domain.Position) (page []domain.Position, _ error) {
	var position domain.Position
	err := h.byIndex(ctx, `SELECT position FROM jobledger.retention_pending WHERE position > $1 ORDER BY position LIMIT $2`,
		[]any{after, pageRows}, []any{&position}, func() error {
			page = append(page, position)
			return nil
		})
	return page, err
}

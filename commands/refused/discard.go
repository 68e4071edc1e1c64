package refused

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/pg"
)

// DiscardAfter deletes waiting messages of some types, or of any, once record has returned nil for them.
// Nobody can submit them meanwhile. It returns their ids. If there are none, record is not called.
func (s Store) DiscardAfter(ctx context.Context, types []string, ids []uuid.UUID, record func([]Kept) error) (gone []uuid.UUID, _ error) {
	err := pg.Durably(ctx, s.Pool, func(tx pgx.Tx) error {
		// Intake may wait for these rows, so a frozen node must not keep them.
		if _, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = '30s'`); err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, selectKept+`WHERE `+waiting+` AND id = ANY($2) ORDER BY number FOR UPDATE`, types, ids)
		messages, err := pgx.CollectRows(rows, scanKept)
		if err != nil || len(messages) == 0 {
			return err
		}
		if err := record(messages); err != nil {
			return err
		}
		for _, m := range messages {
			gone = append(gone, m.ID)
		}
		_, err = tx.Exec(ctx, `DELETE FROM jobledger.refused_messages WHERE id = ANY($1)`, gone)
		return err
	})
	if err != nil {
		return nil, err
	}
	return gone, nil
}

package refused

import (
	"context"

	"github.com/google/uuid"
)

// MaxPiece is the most that Piece returns.
const MaxPiece = 4 << 20

// Piece returns the next of a message's bytes from an offset on, and none at their end.
// So a message of any size can be read with little memory.
func (s Store) Piece(ctx context.Context, id uuid.UUID, start int64) (piece []byte, _ error) {
	var unread bool
	err := s.Pool.QueryRow(ctx, `
		SELECT unread, CASE
			WHEN $2::bigint >= size THEN ''
			WHEN upload IS NULL THEN substring(payload FROM $2::bigint::int + 1 FOR $3::int)
			ELSE (SELECT substring(data FROM ($2::bigint - start)::int + 1 FOR $3::int) FROM jobledger.upload_parts p
			      WHERE p.upload = m.upload AND start <= $2::bigint ORDER BY start DESC LIMIT 1) END
		FROM jobledger.refused_messages m WHERE id = $1`, id, start, MaxPiece).Scan(&unread, &piece)
	if unread {
		return nil, ErrUnread
	}
	return piece, orNotFound(err)
}

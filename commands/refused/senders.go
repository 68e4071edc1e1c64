package refused

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// Sender counts one sender's waiting messages. It holds nothing of their contents.
type Sender struct {
	Name         string
	Waiting      int64
	Acknowledged int64 // those of Waiting that the sender takes for delivered
	Since        time.Time
}

// Senders lists who has waiting messages of some types, or of any, the longest wait first.
func (s Store) Senders(ctx context.Context, types []string) ([]Sender, error) {
	rows, _ := s.Pool.Query(ctx, `
		SELECT sender, count(*), count(*) FILTER (WHERE acknowledged), min(refused_at)
		FROM jobledger.refused_messages WHERE `+waiting+` GROUP BY sender ORDER BY min(number)`, types)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Sender])
}

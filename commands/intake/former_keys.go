package intake

import (
	"context"
	"embed"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
)

//go:embed migrations
var migrations embed.FS

// Migrations is the tables that Keys and a RuleGuard need.
func Migrations() migrate.Set { return migrate.Set{Name: "intake", Files: migrations} }

// Keys reads the ledger's idempotency keys.
type Keys struct {
	ledger.KeyTable
	// Renamed is when the database left format 1, if keys of that format are still held. Otherwise it is zero.
	Renamed time.Time
}

// OpenKeys finds out whether the ledger holds keys of format 1.
func OpenKeys(ctx context.Context, pool *pgxpool.Pool, log ledger.KeyKeeper) (*Keys, error) {
	keys := &Keys{KeyTable: log.Keys()}
	var renamed time.Time
	if err := pool.QueryRow(ctx, `SELECT at FROM jobledger.queue_renaming`).Scan(&renamed); err != nil {
		return nil, fmt.Errorf("read when queues were renamed: %w", err)
	}
	has, err := keys.HasKeysBefore(ctx, renamed)
	if has {
		keys.Renamed = renamed
	}
	return keys, err
}

// HasFormer reports whether a key of format 1 may still be held.
func (k *Keys) HasFormer() bool {
	const clockError = 24 * time.Hour
	return k != nil && !k.Renamed.IsZero() && time.Since(k.Renamed) < ledger.KeyLifetime+clockError
}

// FormerQueue returns the queue that a type's rule gave a payload in format 1, or "" if that is not known to differ.
func FormerQueue(t processors.Type, payload processors.Payload) (queue string) {
	if t.FormerQueue == nil {
		return ""
	}
	defer func() { _ = recover() }() // as for an error: the payload was refused then, and holds no key
	queue, err := t.FormerQueue(payload)
	if err != nil {
		return ""
	}
	return queue
}

package bridge

import (
	"context"
	"embed"
	"math"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Checkpoints is the positions of the log's readers outside.
type Checkpoints struct{ Pool *pgxpool.Pool }

// Migrations returns the table that Checkpoints needs.
func Migrations() migrate.Set { return migrate.Set{Name: "bridges", Files: migrations} }

// Load returns a reader's position, which for a new one is first. It marks the reader as in use.
func (c Checkpoints) Load(ctx context.Context, name string, first domain.Position) (at domain.Position, _ error) {
	err := c.Pool.QueryRow(ctx, `
		INSERT INTO jobledger.relay_checkpoints (name, position) VALUES ($1, $2)
		ON CONFLICT (name) DO UPDATE SET used_at = now() RETURNING position`, name, int64(first)).Scan(&at)
	return at, err
}

// Save moves a reader on, and never back, as a deposed leader would.
func (c Checkpoints) Save(ctx context.Context, name string, at domain.Position) error {
	_, err := c.Pool.Exec(ctx, `UPDATE jobledger.relay_checkpoints SET position = $2, used_at = now() WHERE name = $1 AND position < $2`, name, int64(at))
	return err
}

// Lowest returns the position that a purge must stay below. A reader that nobody
// has run for 30 days no longer counts, or one that was given up would stop purges for ever.
func (c Checkpoints) Lowest(ctx context.Context) (at domain.Position, _ error) {
	err := c.Pool.QueryRow(ctx, `
		SELECT coalesce(min(position), $1) FROM jobledger.relay_checkpoints WHERE used_at > now() - interval '30 days'`, int64(math.MaxInt64)).Scan(&at)
	return at, err
}

// Highest returns how far any reader has seen the log come.
func (c Checkpoints) Highest(ctx context.Context) (at domain.Position, _ error) {
	err := c.Pool.QueryRow(ctx, `SELECT coalesce(max(position), 0) FROM jobledger.relay_checkpoints`).Scan(&at)
	return at, err
}

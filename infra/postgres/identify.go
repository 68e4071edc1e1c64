package postgres

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// Identify returns a ledger's identity and kind. It refuses a database that holds no ledger, before anything would make one there.
func Identify(ctx context.Context, url string) (id uuid.UUID, kind string, _ error) {
	config, err := ParseURL(url)
	if err != nil {
		return id, "", err
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return id, "", fmt.Errorf("cannot connect to PostgreSQL: %w", err)
	}
	defer conn.Close(ctx)
	err = conn.QueryRow(ctx, `SELECT id, coalesce(kind, '') FROM jobledger.identity, (SELECT count(*) FROM jobledger.seal_head) seals`,
		pgx.QueryExecModeExec).Scan(&id, &kind)
	if err != nil {
		return id, "", fmt.Errorf("this database holds no ledger with seals that can be read: %w", err)
	}
	return id, kind, nil
}

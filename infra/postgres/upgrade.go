package postgres

import (
	"context"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/cluster/lease"
)

// format is the version of what this release stores. A lease carries it, so that the database can keep older nodes out.
const format = 2

type storedHolder struct {
	lease.Holder
	Format int `json:"format"`
}

// refuseBesideLiveNodes keeps a migration from pulling the tables from under running nodes.
// A node takes its lease only once it has applied all its migrations, so any that holds one now is older.
func refuseBesideLiveNodes(ctx context.Context, tx pgx.Tx) error {
	var exists bool
	if err := tx.QueryRow(ctx, `SELECT to_regclass('jobledger.leases') IS NOT NULL`).Scan(&exists); err != nil || !exists {
		return err
	}
	// No lease is taken or renewed until the migration has committed.
	if _, err := tx.Exec(ctx, `SELECT FROM jobledger.election FOR UPDATE`); err != nil {
		return err
	}
	rows, _ := tx.Query(ctx, `SELECT DISTINCT holder ->> 'node' FROM jobledger.leases WHERE alive AND expires_at > clock_timestamp() ORDER BY 1`)
	nodes, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err != nil || len(nodes) == 0 {
		return err
	}
	return fmt.Errorf("nodes of an earlier release are running, and cannot work beside this one: %s. Stop them all, and try again; see CHANGELOG.md",
		strings.Join(nodes, ", "))
}

package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

// Verify checks the ledger against its seals. Unlike Open it sets nothing up, so a role that can only read will do.
func Verify(ctx context.Context, opts Options, trust audit.Trust) (*audit.Report, error) {
	logger := cmp.Or(opts.Logger, slog.Default())
	identity, kind, err := postgres.Identify(ctx, opts.URL)
	if err != nil {
		return nil, err
	}
	if kind != opts.ledgerKind() {
		return nil, fmt.Errorf("this database belongs to a ledger in %s, and not in %s. Correct --ledger", kind, opts.ledgerKind())
	}
	// The log's own tables must be those of this release.
	sets := append([]migrate.Set{postgres.Migrations()}, configuredMigrations(Options{Ledger: opts.Ledger})...)
	db, err := postgres.Open(ctx, postgres.Options{URL: opts.URL, Migrations: sets, ReadOnly: true, Logger: logger})
	if err != nil {
		return nil, err
	}
	defer db.Close()
	history, err := openHistory(ctx, db, identity, opts, logger)
	if err != nil {
		return nil, err
	}
	defer history.Close()
	report, err := audit.Verify(ctx, audit.Source{Pool: db.Pool(), Ledger: identity, History: history}, trust)
	if err != nil {
		return nil, err
	}
	return report, report.AddLosses(ctx, history)
}

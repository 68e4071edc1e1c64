package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/infra/postgres"
)

// Verify checks the ledger against its seals. Unlike Open it sets nothing up, so a role that can only read will do.
func Verify(ctx context.Context, opts Options, trust audit.Trust) (_ *audit.Report, err error) {
	s := &System{opts: opts, Logger: cmp.Or(opts.Logger, slog.Default())}
	kind, err := s.identify(ctx)
	if err != nil {
		return nil, err
	}
	given := postgresLedger
	if opts.Ledger != nil {
		given = opts.Ledger.Kind()
	}
	if kind != given {
		return nil, fmt.Errorf("this database belongs to a ledger in %s, and not in %s. Correct --ledger", kind, given)
	}
	if s.DB, err = postgres.Open(ctx, postgres.Options{URL: opts.URL, ReadOnly: true, Logger: s.Logger}); err != nil {
		return nil, err
	}
	defer s.Close()
	s.Blobs = s.DB.Blobs()
	if opts.Ledger == nil {
		s.Log, err = s.DB.OpenLog(ctx)
	} else {
		err = s.openLog(ctx)
	}
	if err != nil {
		return nil, err
	}
	s.History = s.newHistory()
	report, err := audit.Verify(ctx, s.auditSource(), trust)
	if err != nil {
		return nil, err
	}
	return report, s.reportLosses(ctx, report)
}

// identify refuses a database that holds no ledger, before anything would make one there.
func (s *System) identify(ctx context.Context) (kind string, _ error) {
	config, err := postgres.ParseURL(s.opts.URL)
	if err != nil {
		return "", err
	}
	config.ConnConfig.ConnectTimeout = cmp.Or(config.ConnConfig.ConnectTimeout, 5*time.Second)
	conn, err := pgx.ConnectConfig(ctx, config.ConnConfig)
	if err != nil {
		return "", fmt.Errorf("cannot connect to PostgreSQL: %w", err)
	}
	defer conn.Close(ctx)
	err = conn.QueryRow(ctx, `SELECT id, coalesce(kind, '') FROM jobledger.identity, (SELECT count(*) FROM jobledger.seal_head) seals`,
		pgx.QueryExecModeExec).Scan(&s.Identity, &kind)
	if err != nil {
		return "", fmt.Errorf("this database holds no ledger with seals that can be read: %w", err)
	}
	return kind, nil
}

package assembly

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/audit"
	"github.com/jobledger/jobledger/internal/housekeeping"
	"github.com/jobledger/jobledger/processors"
)

// CheckpointTask is the housekeeping task that publishes a checkpoint.
const CheckpointTask = "checkpoint"

// AuditOptions is part of Options.
type AuditOptions struct {
	AuditKey audit.KeyOptions
	// Checkpoints is where checkpoints are published, or nil.
	Checkpoints audit.Publisher
}

// AuditParts is part of System.
type AuditParts struct {
	Sealer *audit.Sealer // never nil, though it may have no key
}

var _ = add(feature{order: -100, prepare: prepareAudit, node: addSealing})

func (s *System) auditSource() audit.Source {
	return audit.Source{Pool: s.DB.Pool(), Ledger: s.Identity, History: s.History}
}

func prepareAudit(ctx context.Context, s *System) (err error) {
	if s.Sealer, err = audit.NewSealer(s.auditSource(), s.opts.AuditKey, s.Logger); err != nil {
		return err
	}
	if err := audit.Migrate(ctx, s.DB.Pool()); err != nil {
		return err
	}
	s.SignPurge = s.Sealer.SignPurge
	s.PurgeLimits = append(s.PurgeLimits, housekeeping.Cursor{Name: "the sealer", Position: s.Sealer.PurgeLimit})
	s.Witnesses = append(s.Witnesses, housekeeping.Cursor{Name: "the sealer", Position: s.Sealer.Reached})
	if s.opts.Checkpoints == nil {
		return nil
	}
	return s.addTask(task{name: CheckpointTask, cron: "15 0 * * *", processor: processors.Func(s.publishCheckpoint)})
}

func (s *System) publishCheckpoint(ctx context.Context, job *processors.Job) error {
	publication, err := s.Sealer.Publish(ctx, s.opts.Checkpoints)
	if err != nil {
		return err
	}
	return job.SetJSONResult(publication)
}

func addSealing(s *System, node *engine.Options) error {
	if !s.Sealer.HasKey() {
		return nil
	}
	node.Duties = append(node.Duties, engine.Duty{Name: "seal", Run: func(ctx context.Context, term engine.Term) error {
		if err := s.Sealer.Report(ctx, term.Node); err != nil {
			return err
		}
		return s.Sealer.Run(ctx)
	}})
	return s.Sealer.MakeKey()
}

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
	if s.DB, err = postgres.Open(ctx, postgres.Options{URL: opts.URL, Logger: s.Logger}); err != nil {
		return nil, err
	}
	defer s.Close()
	s.Blobs = s.DB.Blobs()
	if opts.Ledger == nil {
		s.Log, err = s.DB.OpenLog(ctx)
	} else {
		err = s.openLog(ctx, opts.Ledger)
	}
	if err == nil {
		err = s.openHistory(ctx)
	}
	if err != nil {
		return nil, err
	}
	return audit.Verify(ctx, s.auditSource(), trust)
}

// identify refuses a database that holds no ledger, before anything would make one there.
func (s *System) identify(ctx context.Context) (kind string, _ error) {
	config, err := pgxpool.ParseConfig(s.opts.URL) // which knows the pool's parameters
	if err != nil {
		return "", fmt.Errorf("the database URL cannot be read: %w", err)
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

// Package assembly puts the parts together, once, for the front door and the CLI.
// Unlike the rest of internal, it stands below the adapters in the order of imports.
package assembly

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/intake"
	"github.com/jobledger/jobledger/internal/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/migrate"
	"github.com/jobledger/jobledger/internal/readmodel"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
)

const (
	defaultMaxPayload = 64 << 20
	maxMaxPayload     = 1 << 30
	postgresLedger    = "PostgreSQL"
)

// Options says what to open. Give URL or Pool.
type Options struct {
	URL         string
	Pool        *pgxpool.Pool
	Ledger      ledger.Opener // nil keeps the log in PostgreSQL
	Types       []processors.Type
	Projections []projections.Projection
	MaxPayload  int64
	Logger      *slog.Logger

	ScheduleOptions
	RetentionOptions
	AuditOptions
	OutboxOptions
	LimitOptions
}

// System is an open Jobledger. It takes commands and queries; jobs run once a node does.
type System struct {
	Identity    uuid.UUID // of the ledger
	DB          *postgres.DB
	Log         ledger.Log
	Blobs       ledger.Blobs
	Leases      lease.Store
	Catalog     *Catalog
	Basis       *intake.Basis // of the next two
	Intake      intake.Port
	Commands    *commands.Commands
	Reads       *readmodel.Reads
	Projections readmodel.Runner
	Logger      *slog.Logger

	ScheduleParts
	RetentionParts
	AuditParts
	ChannelParts
	OutboxParts
	LimitParts
	AgentParts

	opts Options
}

// Open connects and brings the database up to date.
func Open(ctx context.Context, opts Options) (_ *System, err error) {
	s := &System{opts: opts, Logger: cmp.Or(opts.Logger, slog.Default())}
	if opts.MaxPayload < 0 || opts.MaxPayload > maxMaxPayload {
		return nil, fmt.Errorf("the largest payload is set to %d bytes; it must lie between 1 and %d", opts.MaxPayload, maxMaxPayload)
	}
	if s.Catalog, err = newCatalog(opts.Types); err != nil {
		return nil, err
	}
	if s.DB, err = postgres.Open(ctx, postgres.Options{URL: opts.URL, Pool: opts.Pool, Logger: s.Logger}); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	s.Blobs, s.Leases = s.DB.Blobs(), s.DB.Leases()
	s.Catalog.leases = s.Leases
	if err := s.openLog(ctx, opts.Ledger); err != nil {
		return nil, err
	}
	if err := s.openHistory(ctx); err != nil {
		return nil, err
	}
	if err := s.hook(ctx, func(f feature) func(context.Context, *System) error { return f.prepare }); err != nil {
		return nil, err
	}
	if err := migrate.Apply(ctx, s.DB.Pool(), s.Catalog.migrations()...); err != nil {
		return nil, err
	}
	s.Projections, err = projections.NewRunner(readmodel.RunnerOptions{
		Pool: s.DB.Pool(), Log: s.History, Blobs: s.History.Blobs(), Logger: s.Logger,
	}, opts.Projections...)
	if err == nil {
		err = s.Projections.Setup(ctx)
	}
	if err != nil {
		return nil, err
	}
	log, blobs := explainedLog{haltedLog{s.History, s}}, explainedBlobs{s.History.Blobs()}
	s.Reads = readmodel.New(s.DB.Pool(), log, blobs)
	s.Basis = &intake.Basis{
		Log: log, Blobs: blobs, Catalog: s.Catalog, Finder: s.Reads, Reads: s.Reads, Refused: s.Refused,
		MaxPayload: cmp.Or(opts.MaxPayload, defaultMaxPayload),
	}
	s.Intake, s.Commands = commands.NewIntake(s.Basis), commands.New(s.Basis)
	if err := s.hook(ctx, func(f feature) func(context.Context, *System) error { return f.open }); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *System) hook(ctx context.Context, pick func(feature) func(context.Context, *System) error) error {
	for _, f := range features {
		if run := pick(f); run != nil {
			if err := run(ctx, s); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *System) openLog(ctx context.Context, opener ledger.Opener) (err error) {
	kind := postgresLedger
	if opener != nil {
		kind = opener.Kind()
	}
	if s.Identity, err = s.DB.Bind(ctx, kind); err != nil {
		return err
	}
	if opener == nil {
		s.Log, err = s.DB.OpenLog(ctx)
		return err
	}
	log, err := opener.OpenLog(ctx, ledger.Database{Pool: s.DB.Pool(), Identity: s.Identity, Logger: s.Logger})
	if err == nil {
		s.Log = log
	}
	return err
}

// Close ends the connections. Its nodes must have stopped.
func (s *System) Close() {
	if s.Log != nil {
		s.Log.Close()
	}
	s.DB.Close()
}

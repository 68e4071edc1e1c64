// Package app puts the parts together, once, for the front door and the CLI.
// Unlike the rest of internal, it stands below the adapters in the order of imports.
package app

import (
	"cmp"
	"context"
	"log/slog"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/engine/schedules/ticks"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

const (
	defaultMaxPayload = 64 << 20
	maxMaxPayload     = 1 << 30
	postgresLedger    = "PostgreSQL"
	queryConnections  = 5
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

	Resources   map[string]domain.Limit // that job types may name
	Bridges     []bridge.Bridge
	ColdStore   ledger.ColdStore // nil if there is none
	AuditKey    audit.KeyOptions
	Checkpoints audit.Publisher // nil if they are not published
	// OneOff marks a command that may be pointed at a copy of the database next time. It keeps no note of how far the
	// ledger has come, which would make the one look as if it had lost what was written to the other.
	OneOff bool

	// QueueRules has, by job type, a text that changes whenever its configured queue does.
	QueueRules map[string]string

	Schedules []ticks.Schedule
	// TaskCrons replaces housekeeping tasks' own cron expressions, by the task's name.
	TaskCrons map[string]string
	TaskZone  string
	// AutomaticRestart is the rule of the task restart. Its Max is 3 by default.
	AutomaticRestart intake.RestartRule

	// OnOpen is told of the system before anything runs, for job types that read it.
	OnOpen []func(*System)
}

// System is an open Jobledger. It takes commands and queries; jobs run once a node does.
type System struct {
	Identity     uuid.UUID // of the ledger
	DB           *postgres.DB
	QueryPool    *pgxpool.Pool // for what people ask, so that slow queries and locked tables take no connection from submissions
	Log          ledger.Log
	Blobs        ledger.Blobs
	Leases       lease.Store
	Catalog      *Catalog
	Dependencies *intake.Dependencies // of the next two
	Intake       intake.Port
	Commands     *commands.Commands
	Reads        *query.Reads
	Projections  query.Runner
	Logger       *slog.Logger

	History   *history.History // cold storage and the live log as one
	Sealer    *audit.Sealer    // never nil, though it may have no key
	Scheduler *schedules.Scheduler
	Retention *retention.Tasks
	Outbox    *postgres.Outbox
	Channels  channels.Board
	Refused   refused.Store
	Agents    agents.Registry
	Resources map[string]domain.Limit // as they are configured
	Permits   permit.Store
	Waiting   *waiting.Sources

	// PurgeLimits is the readers of the live log, such as the sealer. A purge drops nothing above any of them.
	PurgeLimits []housekeeping.Cursor
	// HighWaterMarks remember how far the log has come. If one is past its end, the ledger was restored.
	HighWaterMarks []housekeeping.Cursor

	opts         Options
	tasks        []ticks.Schedule
	bridgeDuties []*bridge.Duty
	halt         halt
}

// Open connects and brings the database up to date.
func Open(ctx context.Context, opts Options) (_ *System, err error) {
	s := &System{opts: opts, Logger: cmp.Or(opts.Logger, slog.Default())}
	if s.Catalog, err = checkedCatalog(opts); err != nil {
		return nil, err
	}
	if s.DB, err = postgres.Open(ctx, postgres.Options{URL: opts.URL, Pool: opts.Pool, MemoryDir: s.memoryDir(), Logger: s.Logger}); err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()
	s.Blobs, s.Leases = s.DB.Blobs(), s.DB.Leases()
	s.Catalog.leases = s.Leases
	for _, step := range []func(context.Context) error{
		s.openLog, s.openHistory, s.openChannels,
		s.openSealer, s.addRetentionTasks, s.addRestartTask, // these complete the catalog
		s.openTables, s.openCommands,
		s.openAgents, s.openLimits, s.openWaiting, s.openOutbox, s.attachBridges, s.openScheduler,
		s.openRetention, // after all that keep a cursor
	} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// openTables makes those of the processors and the projections.
func (s *System) openTables(ctx context.Context) (err error) {
	if err := migrate.Apply(ctx, s.DB.Pool(), s.Catalog.migrations()...); err != nil {
		return err
	}
	if s.QueryPool, err = s.DB.NewPool(queryConnections); err != nil {
		return err
	}
	writers, err := s.DB.NewPool(query.RunnerConnections(len(s.opts.Projections)))
	if err != nil {
		return err
	}
	s.Projections, err = projections.NewRunner(query.RunnerOptions{
		Pool: writers, Log: s.History, Blobs: s.History.Blobs(), Logger: s.Logger,
	}, s.opts.Projections...)
	if err != nil {
		return err
	}
	return s.Projections.Setup(ctx)
}

func (s *System) openCommands(ctx context.Context) error {
	log, blobs := explainedLog{haltedLog{s.History, s}}, explainedBlobs{s.History.Blobs()}
	s.Reads = query.New(s.DB.Pool(), s.QueryPool, log, blobs)
	s.Dependencies = &intake.Dependencies{
		Log: log, Blobs: blobs, Catalog: s.Catalog, Finder: s.Reads, Reads: s.Reads, Refused: s.Refused, RefusedList: s.Refused,
		MaxPayload: cmp.Or(s.opts.MaxPayload, defaultMaxPayload),
	}
	if err := s.openQueueRules(ctx); err != nil {
		return err
	}
	s.Dependencies.Memory = intake.NewMemory(s.Dependencies.MaxPayload)
	s.Intake, s.Commands = commands.NewIntake(s.Dependencies), commands.New(s.Dependencies)
	for _, tell := range s.opts.OnOpen {
		tell(s)
	}
	return nil
}

func (s *System) openLog(ctx context.Context) (err error) {
	opener, kind := s.opts.Ledger, postgresLedger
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
	s.halt.close()
	if s.Log != nil {
		s.Log.Close()
	}
	s.DB.Close()
}

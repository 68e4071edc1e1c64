// Package app puts the parts together, once, for the front door and the CLI.
// It holds four lists: the parts (Open), the migrations, the leader's duties, and the housekeeping tasks.
package app

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/catalog"
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/aleaud"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/expectations"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/auth"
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

const queryConnections = 5

// System is an open Jobledger. It takes commands and queries; jobs run once a node does.
type System struct {
	Identity     uuid.UUID // of the ledger
	DB           *postgres.DB
	QueryPool    *pgxpool.Pool // for what people ask, so that slow queries and locked tables take no connection from submissions
	Log          ledger.Log    // the live log
	Blobs        ledger.Blobs
	Leases       lease.Store
	Catalog      *catalog.Catalog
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
	Tokens    *auth.Tokens

	Configurations *configuration.Store

	Expectations expectations.Store

	opts    Options
	guard   *retention.Guard
	recent  ledger.RecentBlobs
	bridges []bridge.Duty
	aleaud  *aleaud.Duty // nil unless a job type acknowledges
}

// Open connects, brings the database up to date, and makes the parts. Each is given those above it that it needs.
func Open(ctx context.Context, opts Options) (_ *System, err error) {
	if err := Check(opts); err != nil {
		return nil, err
	}
	logger := cmp.Or(opts.Logger, slog.Default())
	db, err := postgres.Open(ctx, postgres.Options{URL: opts.URL, Pool: opts.Pool, Migrations: Migrations(), MemoryDir: opts.memoryDir(), Logger: logger})
	if err != nil {
		return nil, err
	}
	pool := db.Pool()
	s := &System{
		opts: opts, Logger: logger, DB: db, Blobs: db.Blobs(), Leases: db.Leases(), Permits: db.Permits(), Resources: maps.Clone(opts.Resources),
		Tokens: auth.NewTokens(pool), Refused: refused.Store{Pool: pool}, Channels: channels.Board{Pool: pool, Leases: db.Leases(), Logger: logger},
	}
	defer func() {
		if err != nil {
			s.Close()
		}
	}()

	// The ledger.
	if s.Identity, err = db.Bind(ctx, opts.ledgerKind()); err != nil {
		return nil, err
	}
	if err := migrate.Apply(ctx, pool, configuredMigrations(opts)...); err != nil {
		return nil, err
	}
	if s.History, err = openHistory(ctx, db, s.Identity, opts, logger); err != nil {
		return nil, err
	}
	s.guard = retention.NewGuard(s.History, db, logger)
	s.Log = s.guard.Log(s.History.Log)
	log, blobs := s.guard.Log(s.History), s.guard.Blobs()
	if s.Sealer, err = audit.NewSealer(audit.Source{Pool: pool, Ledger: s.Identity, History: s.History}, opts.AuditKey, logger); err != nil {
		return nil, err
	}
	s.Configurations = &configuration.Store{Log: s.Log, Blobs: s.Blobs, Leases: s.Leases, Pool: pool}
	s.Tokens.RecordIn(s.Log, s.guard.Halted)

	// The read models.
	if s.Projections, err = openProjections(ctx, db, s.History, opts.Projections, logger); err != nil {
		return nil, err
	}
	if s.QueryPool, err = db.NewPool(queryConnections); err != nil {
		return nil, err
	}
	s.Reads = query.New(pool, s.QueryPool, log, blobs)
	s.Expectations = expectations.Store{Pool: pool, Reads: s.Reads}

	// The job types, with those of housekeeping.
	s.Retention = retention.New(s.RetentionOptions())
	var taskTypes []processors.Type
	timetable := slices.Clone(opts.Schedules)
	for _, task := range s.tasks(s.Retention, s.Sealer) {
		taskTypes = append(taskTypes, task.Type())
		timetable = append(timetable, task.Schedule(opts.TaskCrons[task.Name], opts.TaskZone))
	}
	if s.Catalog, err = catalog.New(opts.Types, taskTypes, s.Leases); err != nil {
		return nil, err
	}

	// The commands.
	keys, err := openKeys(ctx, pool, s.History.Log)
	if err != nil {
		return nil, err
	}
	maxPayload := cmp.Or(opts.MaxPayload, defaultMaxPayload)
	s.Dependencies = &intake.Dependencies{
		Log: s.Configurations.Recording(log), Blobs: s.recent.Keeping(blobs), Catalog: s.Catalog, Reads: s.Reads, Refused: s.Refused, RefusedList: s.Refused,
		MaxPayload: maxPayload, Memory: intake.NewMemory(maxPayload), Resources: s.Resources, Leases: s.Leases,
		Keys: keys, Guard: &intake.RuleGuard{Pool: pool, Reads: s.Reads, Logger: logger, Rules: opts.QueueRules},
		Configurations: s.Configurations, Rebuild: s.requestRebuild,
	}
	s.Intake = commands.NewIntake(s.Dependencies)
	s.Commands = commands.New(s.Dependencies)

	// The ways in, and why a job waits.
	s.Agents = agents.Registry{Pool: pool, Log: s.Log, Blobs: s.Blobs, Reads: s.Reads}
	s.Outbox = db.Outbox(postgres.OutboxOptions{Intake: s.Intake, Refused: s.Refused, Channels: s.Channels})
	host := bridge.Host{Log: s.Log, Checkpoints: bridge.Checkpoints{Pool: pool}, Refused: s.Refused, Types: s.Catalog, Intake: s.Intake, Logger: logger}
	if s.bridges, err = host.Attach(ctx, opts.Bridges); err != nil {
		return nil, err
	}
	s.aleaud, err = aleaud.Open(ctx, aleaud.Options{Types: opts.Types, Pool: pool, Log: log, Intake: s.Intake, Channels: s.Channels})
	if err != nil {
		return nil, err
	}
	s.Scheduler, err = schedules.New(schedules.Options{
		Schedules: timetable, Dependencies: s.Dependencies, Cursors: &schedules.Store{Pool: pool}, Jobs: s.Reads, Logger: logger,
	})
	if err != nil {
		return nil, err
	}
	s.Waiting = &waiting.Sources{
		Reads: s.Reads, Permits: s.Permits, SilentAgents: s.Agents.Silent, Halted: s.guard.Halted, Policy: s.Catalog.Policy,
		Cluster: query.NewClusterReader(log, s.Leases, slices.Collect(maps.Keys(s.Resources))),
	}

	for _, tell := range opts.OnOpen {
		tell(s)
	}
	if err := s.guard.Check(ctx, s.Retention); err != nil {
		return nil, err
	}
	return s, nil
}

func openHistory(ctx context.Context, db *postgres.DB, identity uuid.UUID, opts Options, logger *slog.Logger) (_ *history.History, err error) {
	var log ledger.Log
	if opts.Ledger == nil {
		log, err = db.OpenLog(ctx)
	} else {
		log, err = opts.Ledger.OpenLog(ctx, ledger.Database{Pool: db.Pool(), Identity: identity, Logger: logger})
	}
	if err != nil {
		return nil, err
	}
	return history.New(history.Options{Pool: db.Pool(), Identity: identity, Log: log, Blobs: db.Blobs(), Store: opts.ColdStore}), nil
}

func openProjections(ctx context.Context, db *postgres.DB, h *history.History, own []projections.Projection, logger *slog.Logger) (query.Runner, error) {
	writers, err := db.NewPool(query.RunnerConnections(len(own)))
	if err != nil {
		return nil, err
	}
	runner, err := projections.NewRunner(query.RunnerOptions{Pool: writers, Log: h, Blobs: h.Blobs(), Logger: logger}, own...)
	if err != nil {
		return nil, err
	}
	return runner, runner.Setup(ctx)
}

// requestRebuild only stores the request, which the orchestrator carries out. It keeps off the writers' pool, which may be what is stuck.
func (s *System) requestRebuild(ctx context.Context, projection string) error {
	runner, err := projections.NewRunner(query.RunnerOptions{Pool: s.QueryPool, Log: s.Log, Blobs: s.Blobs, Logger: s.Logger})
	if err != nil {
		return err
	}
	return runner.Rebuild(ctx, projection)
}

func openKeys(ctx context.Context, pool *pgxpool.Pool, log ledger.Log) (*intake.Keys, error) {
	keeper, ok := log.(ledger.KeyKeeper)
	if !ok {
		return nil, fmt.Errorf("the ledger %T does not show its idempotency keys", log)
	}
	return intake.OpenKeys(ctx, pool, keeper)
}

// Halted says why work is stopped, or returns nil if it is not.
func (s *System) Halted(ctx context.Context) error { return s.guard.Halted(ctx) }

// Unfit says why this process can take no work although it may reach its database, or returns nil.
func (s *System) Unfit(ctx context.Context) error { return cmp.Or(s.Halted(ctx), s.DB.Room()) }

// Close ends the connections. Its nodes must have stopped.
func (s *System) Close() {
	if s.History != nil {
		s.guard.Close()
		s.History.Close()
	}
	s.DB.Close()
}

// AllChannels returns the channels of the nodes, and then those of the agents.
func (s *System) AllChannels(ctx context.Context) ([]channels.Status, error) {
	own, err := s.Channels.List(ctx)
	if err != nil {
		return nil, err
	}
	remote, err := s.Agents.Channels(ctx)
	return append(own, remote...), err
}

package projections

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/migrate"
	"github.com/jobledger/jobledger/internal/readmodel"
	"github.com/jobledger/jobledger/projections/internal/activity"
	"github.com/jobledger/jobledger/projections/internal/generations"
)

//go:embed migrations
var migrations embed.FS

// userPace is the least time between two batches of a user's projection that has caught up.
const userPace = 100 * time.Millisecond

// ErrUnknown says that the database holds no projection of a name.
var ErrUnknown = generations.ErrUnknown

// Options says what a Runner works on.
type Options struct {
	Pool   *pgxpool.Pool
	Log    ledger.Log
	Blobs  ledger.Blobs
	Logger *slog.Logger
	// Projections are kept beside the built-in ones, jobs and queues.
	Projections []Projection
}

// Runner keeps projections up to date. Jobledger makes its own; a program only
// gives it Projections.
type Runner struct {
	pool   *pgxpool.Pool
	keeper *generations.Keeper
}

// NewRunner checks the projections. It does not touch the database.
func NewRunner(opts Options) (*Runner, error) {
	if opts.Pool == nil || opts.Log == nil || opts.Blobs == nil {
		return nil, errors.New("projections need a pool, a log and blobs")
	}
	specs := []generations.Spec{activity.WithJobs()}
	taken := map[string]bool{readmodel.JobsProjection: true, readmodel.QueuesProjection: true}
	for _, p := range opts.Projections {
		if err := p.check(); err != nil {
			return nil, err
		}
		if taken[p.Name] {
			return nil, fmt.Errorf("there is already a projection named %s. Choose another name", p.Name)
		}
		taken[p.Name] = true
		fold := func(ctx context.Context, tx pgx.Tx, commits []domain.Commit) error {
			return p.Apply(ctx, &Batch{Commits: commits, Tx: struct{ Tx }{tx}, payloads: payloads{log: opts.Log, blobs: opts.Blobs}})
		}
		specs = append(specs, generations.Spec{
			Name: p.Name, Version: p.Version, Tables: p.Tables, Pace: userPace, NewFold: func() generations.Fold { return fold },
		})
	}
	return &Runner{opts.Pool, generations.New(opts.Pool, opts.Log, cmp.Or(opts.Logger, slog.Default()), specs)}, nil
}

// Setup creates whatever tables and views are missing. Many nodes may call it at
// once. When nothing is missing it only reads.
func (r *Runner) Setup(ctx context.Context) error {
	if err := migrate.Apply(ctx, r.pool, migrate.Set{Name: "jobledger views", Files: migrations}); err != nil {
		return err
	}
	return r.keeper.Setup(ctx)
}

// Run applies the log and carries out rebuilds until ctx ends or the log is closed.
// It outlasts outages, and is safe beside another Run. Run names the caller's lease.
// If a checkpoint lies past the log's end, it returns ledger.ErrRewound.
func (r *Runner) Run(ctx context.Context, run string) error { return r.keeper.Run(ctx, run) }

// Rebuild stores the request for a rebuild, which whoever runs the projections
// carries out. A rebuild that is under way answers it, unless it has stopped.
// The built-in projections are always rebuilt together.
func (r *Runner) Rebuild(ctx context.Context, name string) error {
	if name == readmodel.QueuesProjection {
		name = readmodel.JobsProjection
	}
	if !namePattern.MatchString(name) {
		return fmt.Errorf("%w named %.60q", ErrUnknown, name)
	}
	return r.keeper.Request(ctx, name)
}

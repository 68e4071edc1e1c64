// Package api is the schema and its resolvers.
//
// A feature is a .graphql file, which may extend any type, and a Go file that
// passes its resolvers to feature; viewer.graphql and viewer.go are the smallest
// pair. Package exec says how Go types stand for GraphQL's. After a change, run
//
//	go test ./graphql -run TestTheCheckedInSchema -update
//
// The caller is auth.PrincipalOf(ctx). A resolver must leave out the jobs whose
// type the caller does not see, and call settle before it asks the read models.
package api

import (
	"context"
	"embed"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

//go:embed *.graphql
var sdl embed.FS

// Options is what the API stands on. It needs Dependencies, Leases, Waiting and Pool.
type Options struct {
	Dependencies *intake.Dependencies // the log, the blobs, the read models and the job types
	Leases       lease.Store
	Waiting      *waiting.Sources // the cluster, and why jobs wait
	Pool         *pgxpool.Pool
	Logger       *slog.Logger
	// Stopping, once closed, ends the subscriptions, whose clients then connect again.
	Stopping <-chan struct{}

	Scheduler *schedules.Scheduler // without one there are no schedules and no housekeeping
	Sealer    *audit.Sealer        // without one, nothing can be signed through this API
	Agents    *agents.Registry     // may be left out if there are none
	// Resources is the limits as they are configured. Both may be left out if there are none.
	Resources map[string]domain.Limit
	Permits   permit.Store
}

// system is what resolvers share.
type system struct {
	Options
	Commands *commands.Commands
	Intake   intake.Port
	Reads    *query.Reads
}

func newSystem(opts Options) *system {
	return &system{
		Options: opts, Commands: commands.New(opts.Dependencies), Intake: commands.NewIntake(opts.Dependencies), Reads: opts.Dependencies.Reads,
	}
}

var features []func(*exec.Registry, *system)

// feature adds resolvers to the schema. Call it as `var _ = feature(…)`.
func feature(register func(*exec.Registry, *system)) struct{} {
	features = append(features, register)
	return struct{}{}
}

// Build makes the schema of all features.
func Build(opts Options) (*exec.Schema, error) {
	s, r := newSystem(opts), new(exec.Registry)
	for _, register := range features {
		register(r, s)
	}
	return exec.Build(sdl, r, opts.Logger)
}

// scope is what one execution has found out so far.
type scope struct {
	settled  bool
	cluster  *cluster
	waiting  *waiting.View
	counting time.Duration // spent of countTime
}

type scopeKey struct{}

// Begin gives the context for one execution. Settled says that the read models are known to be fresh enough.
func Begin(ctx context.Context, settled bool) context.Context {
	return context.WithValue(ctx, scopeKey{}, &scope{settled: settled})
}

func scopeOf(ctx context.Context) *scope {
	if known, ok := ctx.Value(scopeKey{}).(*scope); ok {
		return known
	}
	return new(scope)
}

const settleTime = time.Second

// settle gives the read models a moment to take in all that has been acknowledged,
// on any node. If they need longer, the answer is from where they stand.
func (s *system) settle(ctx context.Context) {
	if known := scopeOf(ctx); !known.settled {
		known.settled = true
		ctx, cancel := context.WithTimeout(ctx, settleTime)
		defer cancel()
		_, _ = s.Reads.CatchUp(ctx)
	}
}

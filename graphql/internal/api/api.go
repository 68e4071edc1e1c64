// Package api is the schema and its resolvers.
//
// A feature is a .graphql file, which may extend any type, and a Go file with a method
// that adds its resolvers and is listed in Build; viewer.graphql and viewer.go are the smallest
// pair. Package exec says how Go types stand for GraphQL's. After a change, run
//
//	go test ./graphql -run TestTheCheckedInSchema -update
//
// A resolver only translates. A write and its checks belong in commands, and a question in
// projections/query or the feature's own package. The caller is auth.PrincipalOf(ctx). A resolver
// calls settle before it asks the read models, and asks through visible, which hides other job types.
package api

import (
	"context"
	"embed"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/rehearsal"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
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
	Rehearser *rehearsal.Rehearser // without one, no configuration can be rehearsed
	Agents    *agents.Registry     // may be left out if there are none
	Tokens    *auth.Tokens         // without them, operatorActions may show a token's events a second late
}

// system is what resolvers share.
type system struct {
	Options
	Commands *commands.Commands
	Intake   intake.Port
	Reads    *query.Reads
}

// Build makes the schema of all features.
func Build(opts Options) (*exec.Schema, error) {
	deps := opts.Dependencies
	s := &system{Options: opts, Commands: commands.New(deps), Intake: commands.NewIntake(deps), Reads: deps.Reads}
	r := new(exec.Registry)
	addPaging(r)
	s.addAccount(r)
	s.addBacklogs(r)
	s.addActivity(r)
	s.addAgents(r)
	s.addAudit(r)
	s.addChannels(r)
	s.addCluster(r)
	s.addConfiguration(r)
	s.addContents(r)
	s.addEdit(r)
	s.addEvents(r)
	s.addExpectations(r)
	s.addExports(r)
	s.addFlows(r)
	s.addHeldBack(r)
	s.addHolds(r)
	s.addJobs(r)
	s.addMaterials(r)
	s.addMending(r)
	s.addPause(r)
	s.addProjections(r)
	s.addQueues(r)
	s.addReads(r)
	s.addRefused(r)
	s.addRehearsal(r)
	s.addRelated(r)
	s.addRepair(r)
	s.addResources(r)
	s.addSchedules(r)
	s.addSearch(r)
	s.addSubmit(r)
	s.addSubscription(r)
	s.addTrace(r)
	s.addViewer(r)
	s.addWaiting(r)
	return exec.Build(sdl, r, opts.Logger)
}

// visible returns the queries for the caller.
func (s *system) visible(ctx context.Context) query.Visible {
	return s.Reads.VisibleTo(auth.PrincipalOf(ctx))
}

// scope is what one execution has found out so far.
type scope struct {
	settled  bool
	cluster  *cluster
	waiting  *waiting.View
	counting time.Duration // spent of countTime
}

type scopeKey struct{}

// Begin returns the context for one execution. Settled says that the read models are known to be fresh enough.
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

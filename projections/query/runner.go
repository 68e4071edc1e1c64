package query

import (
	"context"
	"log/slog"

	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/ledger"
)

// Runner keeps projections up to date. Package projections implements it.
type Runner interface {
	// Setup creates whatever tables and views are missing. Many nodes may call it at
	// once. When nothing is missing it only reads.
	Setup(ctx context.Context) error
	// Run applies the log and carries out rebuilds until ctx ends or the log is closed.
	// It outlasts outages, and is safe beside another Run. Run names the caller's lease.
	// If a checkpoint lies past the log's end, it returns ledger.ErrRewound.
	Run(ctx context.Context, run string) error
	// Rebuild stores the request for a rebuild, which whoever runs the projections
	// carries out. A rebuild that is under way answers it, unless it has stopped.
	// The built-in projections are always rebuilt together.
	Rebuild(ctx context.Context, name string) error
}

// RunnerConnections is the size of a pool in which no projection waits for another's connection. Each has a live and a
// building generation, the built-in ones make two indexes at once, and one connection is left to look after them all.
func RunnerConnections(ownProjections int) int32 { return int32(2*ownProjections + 4) }

// RunnerOptions says what a Runner works on.
type RunnerOptions struct {
	Pool   *pgxpool.Pool
	Log    ledger.Log
	Blobs  ledger.Blobs
	Logger *slog.Logger
}

// Package generations keeps projections: it creates their tables, feeds them the
// log, and rebuilds them.
//
// A generation is one set of a projection's tables, in a schema of its own. It is
// building, then live, then retired. The views in the schema jobledger show the
// live one. All state is in the table jobledger.generations, so any process can
// take over from any other at any moment.
//
// A generation that anything but its projection has changed is damaged. It is no
// longer fed, and a rebuild replaces it.
package generations

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/internal/retry"
)

//go:embed migrations
var migrations embed.FS

// ErrUnknown says that the database holds no projection of a name.
var ErrUnknown = errors.New("there is no projection")

// Fold writes commits to the tables on the transaction's search path. If more is set, it will be called again
// in the same transaction, perhaps with no commits, and may put writes off until then.
type Fold func(ctx context.Context, tx pgx.Tx, commits []domain.Commit, more bool) error

// Spec is a projection as this process knows it.
type Spec struct {
	Name    string
	Version int
	// Tables is its DDL. A swap replaces the views in the order of creation.
	Tables   string
	Settings string // SET LOCAL statements for its transactions
	Pace     time.Duration
	// Urgent spares it the wait for a turn among the other projections, and has it take a flood of commits in parts.
	Urgent bool
	// NewFold makes a fold. One may remember what it wrote: it is replaced whenever
	// its transaction fails or somebody else has written.
	NewFold  func() Fold
	BulkLoad *BulkLoad // may be nil
	Check    Check     // may be nil. It must also suit the tables of earlier versions.
	// Upgrades holds, for an earlier version, the step that takes its live tables to the next one without a rebuild.
	Upgrades map[int]Upgrade
}

// Keeper keeps a set of projections.
type Keeper struct {
	pool   *pgxpool.Pool
	log    ledger.Log
	logger *slog.Logger
	specs  []Spec
	turns  chan struct{}
}

// New returns a keeper for projections whose names are fit to be part of an identifier.
func New(pool *pgxpool.Pool, log ledger.Log, logger *slog.Logger, specs []Spec) *Keeper {
	return &Keeper{pool: pool, log: log, logger: logger, specs: specs, turns: make(chan struct{}, maxTurns)}
}

type stage string

const (
	building stage = "building"
	live     stage = "live"
	retired  stage = "retired"
)

type key struct {
	projection string
	number     int
}

func (k key) schema() string { return fmt.Sprintf("jobledger_%s_%d", k.projection, k.number) }

// generation is a row of jobledger.generations.
type generation struct {
	key
	version   int
	stage     stage
	position  domain.Position
	stopped   string
	requested bool
	bulk      bool

	// Only readWithHealth fills these in.
	damage    string
	unchecked bool
}

type catalog []generation

func read(ctx context.Context, db pg.Querier, rest string, args ...any) (catalog, error) {
	rows, _ := db.Query(ctx, `
		SELECT projection, number, version, stage, position, error, rebuild_requested, sketch FROM jobledger.generations `+rest, args...)
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (g generation, err error) {
		err = row.Scan(&g.projection, &g.number, &g.version, &g.stage, &g.position, &g.stopped, &g.requested, &g.bulk)
		return g, err
	})
}

func (c catalog) find(projection string, s stage) *generation {
	for i := range c {
		if c[i].projection == projection && c[i].stage == s {
			return &c[i]
		}
	}
	return nil
}

// Migrations returns the tables that a Keeper needs.
func Migrations() migrate.Set { return migrate.Set{Name: "jobledger projections", Files: migrations} }

// Setup creates the generations that are missing, and checks those that were restored.
func (k *Keeper) Setup(ctx context.Context) error {
	all, err := readWithHealth(ctx, k.pool, "")
	if err != nil {
		return fmt.Errorf("read the projections: %w", err)
	}
	for _, spec := range k.specs {
		if !spec.outdated(all) && !spec.needsCheck(all) {
			continue
		}
		err := retry.Do(ctx, k.logger, "set up projection "+spec.Name, func() error {
			err := k.prepare(ctx, spec)
			if err != nil && !pg.HasCode(err, pg.LockNotAvailable, pg.Deadlock) {
				return retry.Stop(err)
			}
			return err
		})
		if err != nil {
			return fmt.Errorf("set up projection %s: %w", spec.Name, err)
		}
	}
	return nil
}

// Request stores the request for a rebuild.
func (k *Keeper) Request(ctx context.Context, name string) error {
	for {
		var known, stored bool
		err := pgx.BeginTxFunc(ctx, k.pool, pgx.TxOptions{BeginQuery: beginChange}, func(tx pgx.Tx) error {
			return tx.QueryRow(ctx, `
				WITH stored AS (
					UPDATE jobledger.generations SET rebuild_requested = true WHERE projection = $1 AND stage = 'live' RETURNING 1
				)
				SELECT EXISTS (SELECT FROM jobledger.generations WHERE projection = $1), EXISTS (SELECT FROM stored)`,
				name).Scan(&known, &stored)
		})
		switch {
		case pg.HasCode(err, pg.LockNotAvailable): // a long batch holds the row
		case err != nil || stored:
			return err
		case !known:
			return fmt.Errorf("%w named %q", ErrUnknown, name)
		} // otherwise a swap retired the row meanwhile
	}
}

// isTransient reports whether an error is the database's trouble, and not the projection's.
func isTransient(err error) bool {
	_, network := errors.AsType[*net.OpError](err)
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	return network || connecting || errors.Is(err, io.ErrUnexpectedEOF) || pg.HasClass(err, "08", "40", "53") ||
		pg.HasCode(err, pg.LockNotAvailable, "57P01", "57P02", "57P03", "57P04", "57P05") // a shutdown, or a session that was ended
}

const (
	// maxTurns is how many projections that are not urgent write at once, so that many of them need few connections.
	maxTurns = 3
	// turnTime is how long a transaction counts against maxTurns. One that hangs goes on, but holds up no other.
	turnTime = time.Second
)

// takeTurn waits for a turn, and returns the function that ends it.
func (k *Keeper) takeTurn(ctx context.Context) (end func(), _ error) {
	select {
	case k.turns <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	release := sync.OnceFunc(func() { <-k.turns })
	timer := time.AfterFunc(turnTime, release)
	return func() {
		timer.Stop()
		release()
	}, nil
}

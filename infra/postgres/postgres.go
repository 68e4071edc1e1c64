// Package postgres keeps the log, blobs, leases and the jobs' transactions in
// PostgreSQL 14 to 18, in the schema "jobledger".
//
// Every write is durable whatever the server's defaults. Nothing relies on a
// session, so a transaction pooler may stand in between. All connections follow
// the newest primary that the URL leads to.
package postgres

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Migrations returns the ledger's own tables. It refuses while nodes live that could not work with them.
func Migrations() migrate.Set {
	return migrate.Set{Name: "jobledger", Files: migrations, RefuseBreaking: refuseBesideLiveNodes}
}

const (
	oldestServer = 140000
	// textEncoding is that of Go's strings. A connection with another would garble them.
	textEncoding = "UTF8"
	// With the four connections for appends, hints, the lease and watching the server,
	// and the pools for queries and projections, three nodes fit into PostgreSQL's default of 100.
	ownConnections = 6
	jobConnections = 16
)

// Options says which database to open. Give URL or Pool.
type Options struct {
	URL string
	// Pool serves the jobs' transactions and is the model for all other connections. It stays the caller's to close.
	// If it names several hosts it is only the model, since it would not keep to the primary.
	Pool *pgxpool.Pool
	// Migrations is applied in order. The first must be this package's own.
	Migrations []migrate.Set
	// ReadOnly makes do with a standby, or with a role that can only read.
	ReadOnly bool
	// MemoryDir is where the log notes how far it has come, so that a loss shows after a restart too. It may be empty.
	MemoryDir string
	Logger    *slog.Logger
}

// DB is an open, migrated database.
type DB struct {
	pool, jobs, leases *pgxpool.Pool

	config *pgxpool.Config
	owned  []*pgxpool.Pool
	logger *slog.Logger
	pooled bool                      // a pooler stands before the server
	log    atomic.Pointer[commitLog] // the latest that was opened, if any

	primary   *primary // nil if the database is only read, and has none
	room      room
	memoryDir string
	open      context.Context
	stop      context.CancelFunc
	watchers  sync.WaitGroup
}

// Open connects, checks the server and applies the migrations.
func Open(ctx context.Context, opts Options) (_ *DB, err error) {
	db := &DB{logger: cmp.Or(opts.Logger, slog.Default()), memoryDir: opts.MemoryDir, room: room{doubt: make(chan struct{}, 1)}}
	db.open, db.stop = context.WithCancel(context.WithoutCancel(ctx))
	defer func() {
		if err != nil {
			db.Close()
		}
	}()
	if opts.Pool != nil {
		db.config = opts.Pool.Config()
	} else if db.config, err = ParseURL(opts.URL); err != nil {
		return nil, err
	}
	settings := db.config.ConnConfig
	timeout := cmp.Or(settings.ConnectTimeout, probeTimeout)
	settings.ConnectTimeout = cmp.Or(settings.ConnectTimeout, 5*time.Second)
	settings.RuntimeParams["application_name"] = cmp.Or(settings.RuntimeParams["application_name"], "jobledger")
	settings.RuntimeParams["client_encoding"] = textEncoding
	if err := db.findPrimary(ctx, opts.ReadOnly); err != nil {
		return nil, fmt.Errorf("cannot connect to PostgreSQL: %w", err)
	}
	if err := db.inspect(ctx); err != nil {
		return nil, err
	}
	if db.primary != nil {
		db.watchers.Go(func() { db.primary.watch(db.open, timeout) })
	}
	if err := db.openJobsPool(opts.Pool); err != nil {
		return nil, err
	}
	if db.leases, err = db.newPool(1, nil); err != nil {
		return nil, err
	}
	if db.pool, err = db.newPool(ownConnections, nil); err != nil {
		return nil, err
	}
	db.watchers.Go(func() { db.watchRoom(db.open) })
	return db, migrate.Apply(ctx, db.pool, opts.Migrations...)
}

func (db *DB) findPrimary(ctx context.Context, optional bool) error {
	p := newPrimary(db.config, db.logger)
	err := p.probe(ctx, db.config.ConnConfig.ConnectTimeout)
	if err == nil {
		db.primary = p
	}
	if optional {
		return nil
	}
	return err
}

// openJobsPool takes the caller's pool if there is one that can only lead to one host.
func (db *DB) openJobsPool(given *pgxpool.Pool) (err error) {
	if given == nil || db.primary == nil || len(db.primary.hosts) > 1 {
		db.jobs, err = db.newPool(db.config.MaxConns, nil)
		return err
	}
	db.jobs = given
	db.primary.resetOnChange(given)
	return nil
}

// inspect refuses a server that cannot hold a ledger, and notices a pooler.
func (db *DB) inspect(ctx context.Context) error {
	settings := db.config.ConnConfig
	probe, err := db.newPool(1, nil)
	if err != nil {
		return err
	}
	defer probe.Close()
	conn, err := probe.Acquire(ctx)
	if err != nil {
		return fmt.Errorf("cannot connect to PostgreSQL: %w", err)
	}
	defer conn.Release()
	var version uint32
	var encoding string
	err = conn.QueryRow(ctx, `SELECT current_setting('server_version_num')::int, current_setting('server_encoding')`,
		pgx.QueryExecModeExec).Scan(&version, &encoding)
	if err == nil {
		db.pooled, err = behindPooler(ctx, conn)
	}
	switch {
	case err != nil:
		return fmt.Errorf("cannot query PostgreSQL: %w", err)
	case version < oldestServer:
		return fmt.Errorf("the server is PostgreSQL %d; Jobledger needs 14 or later", version/10000)
	case encoding != textEncoding:
		return fmt.Errorf("the database's encoding is %s; Jobledger needs UTF8. Create one with ENCODING 'UTF8' TEMPLATE template0", encoding)
	}
	// A pooler may lose prepared statements.
	if db.pooled && settings.DefaultQueryExecMode == pgx.QueryExecModeCacheStatement {
		settings.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	}
	return nil
}

// behindPooler tells a pooler by its showing a process id of its own.
func behindPooler(ctx context.Context, conn *pgxpool.Conn) (bool, error) {
	var backend uint32
	err := conn.QueryRow(ctx, `SELECT pg_backend_pid()`, pgx.QueryExecModeExec).Scan(&backend)
	return err == nil && backend != conn.Conn().PgConn().PID(), err
}

func (db *DB) newPool(size int32, onNotice pgconn.NoticeHandler) (*pgxpool.Pool, error) {
	config := db.config.Copy()
	config.MaxConns, config.MinConns, config.MinIdleConns = size, 0, 0
	config.ConnConfig.OnNotice = onNotice
	config.ConnConfig.OnPgError = db.room.notice(config.ConnConfig.OnPgError)
	if db.primary != nil {
		config.BeforeConnect = db.primary.route
	}
	pool, err := pgxpool.NewWithConfig(context.Background(), config)
	if err != nil {
		return nil, err
	}
	db.owned = append(db.owned, pool)
	if db.primary != nil {
		db.primary.resetOnChange(pool)
	}
	return pool, nil
}

// NewPool makes a further pool, for work that must not take the connections of Pool when it is held up.
// It connects only as needed, and is closed with the database.
func (db *DB) NewPool(size int32) (*pgxpool.Pool, error) { return db.newPool(size, nil) }

// Pool is the connections for blobs, tokens and whatever else has no pool of its own.
func (db *DB) Pool() *pgxpool.Pool { return db.pool }

// Blobs is the store for large payloads, results and logs.
func (db *DB) Blobs() ledger.Blobs { return blobs{db} }

// Leases is the store of the nodes' leases.
func (db *DB) Leases() lease.Store { return leases{renewals: db.leases, reads: db.pool, log: &db.log} }

// Effects is the source of the jobs' transactions.
func (db *DB) Effects() attempt.Effects { return effects{db} }

// Bind ties the database to a kind of ledger, or refuses if it was set up for
// another. It returns the ledger's identity.
func (db *DB) Bind(ctx context.Context, kind string) (uuid.UUID, error) {
	var id uuid.UUID
	var bound string
	err := pgx.BeginTxFunc(ctx, db.pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, `UPDATE jobledger.identity SET kind = $1 WHERE kind IS NULL RETURNING jobledger.commit_durably()`, kind); err != nil {
			return err
		}
		return tx.QueryRow(ctx, `SELECT id, kind FROM jobledger.identity`).Scan(&id, &bound)
	})
	if err == nil && bound != kind {
		err = fmt.Errorf("this database was set up for a ledger in %s, and this node is set to one in %s. Correct --ledger, or use another database", bound, kind)
	}
	return id, err
}

// Close closes the connections. Close the log first.
func (db *DB) Close() {
	for _, pool := range db.owned {
		pool.Close()
	}
	db.stop() // only now, since a pool on a primary that hangs closes once another has taken over
	db.watchers.Wait()
	if db.primary != nil {
		db.primary.close()
	}
}

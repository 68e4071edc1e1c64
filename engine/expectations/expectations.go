// Package expectations notices when the messages of a job type do not come.
//
// The rules lie in PostgreSQL with the time at which they were configured, so restarts and new leaders change nothing.
// A deadline counts as missed only once the read models have taken in all that came before it. So a read model
// that lags, is rebuilt or has stopped delays a verdict, and never causes one.
package expectations

import (
	"context"
	"embed"
	"fmt"
	"log/slog"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
)

//go:embed migrations
var migrations embed.FS

// Migrations returns the table that a Store needs.
func Migrations() migrate.Set { return migrate.Set{Name: "jobledger expectations", Files: migrations} }

const (
	// inFlight is how long a commit may take between getting its time and being readable.
	inFlight = 200 * time.Millisecond
	// listTimeout is how long List waits for the read models.
	listTimeout = 500 * time.Millisecond
	// overlap is how far before the last check a check looks again, in case that the ledger's clock differs from PostgreSQL's.
	overlap = time.Minute
)

// Store is the cluster's expectations.
type Store struct {
	Pool  *pgxpool.Pool
	Reads *query.Reads
}

// Configure records the rules of a node that starts. One that has not changed goes on counting.
// It removes the rules of all other job types, but for those in keep.
func (s Store) Configure(ctx context.Context, rules []Rule, keep []string) error {
	err := pgx.BeginTxFunc(ctx, s.Pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		var statements pgx.Batch
		statements.Queue(`SELECT pg_advisory_xact_lock(hashtext('jobledger'), hashtext('expectations'))`)
		kept := append([]string{}, keep...)
		for _, r := range rules {
			kept = append(kept, r.Type)
			statements.Queue(`
				INSERT INTO jobledger.expectations AS e (type, cron, zone, every) VALUES ($1, $2, $3, $4)
				ON CONFLICT (type) DO UPDATE SET cron = $2, zone = $3, every = $4, configured_at = now(), excused_until = NULL
				WHERE (e.cron, e.zone, e.every) <> ($2, $3, $4)`, r.Type, r.Cron, r.Zone, r.Every)
		}
		statements.Queue(`DELETE FROM jobledger.expectations WHERE type <> ALL ($1)`, kept)
		return tx.SendBatch(ctx, &statements).Close()
	})
	if err == nil {
		err = s.excuseOutage(ctx)
	}
	if err != nil {
		return fmt.Errorf("record what is expected: %w", err)
	}
	return nil
}

// excuseOutage postpones the deadlines that have passed while no node was looking.
func (s Store) excuseOutage(ctx context.Context) error {
	all, now, err := s.load(ctx)
	if err != nil {
		return err
	}
	for _, e := range all {
		until, err := e.excuse(now)
		if err == nil && !until.IsZero() {
			_, err = s.Pool.Exec(ctx, `UPDATE jobledger.expectations SET excused_until = $2 WHERE type = $1`, e.Type, until)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// load returns the rows by their types, and the database's time if there are any.
func (s Store) load(ctx context.Context) (all []Expectation, now time.Time, err error) {
	rows, _ := s.Pool.Query(ctx, `
		SELECT type, cron, zone, every, configured_at, last_arrival, checked_at, excused_until, now() FROM jobledger.expectations ORDER BY type`)
	all, err = pgx.CollectRows(rows, func(row pgx.CollectableRow) (e Expectation, _ error) {
		err := row.Scan(&e.Type, &e.Cron, &e.Zone, &e.Every, &e.ConfiguredAt,
			(*zeronull.Timestamptz)(&e.LastArrival), (*zeronull.Timestamptz)(&e.CheckedAt), (*zeronull.Timestamptz)(&e.excusedUntil), &now)
		return e, err
	})
	return all, now, err
}

// refresh adds the arrivals up to now. It changes nothing if it fails.
func (s Store) refresh(ctx context.Context, all []Expectation, now time.Time) error {
	if len(all) == 0 {
		return nil
	}
	if _, err := s.Reads.CatchUp(ctx); err != nil {
		return err
	}
	types, from := make([]string, len(all)), make([]time.Time, len(all))
	for i, e := range all {
		types[i], from[i] = e.Type, e.CheckedAt.Add(-overlap)
	}
	arrivals, err := s.Reads.LastArrivals(ctx, types, from)
	if err != nil {
		return err
	}
	for i, at := range arrivals {
		all[i].LastArrival = later(all[i].LastArrival, at)
		all[i].CheckedAt = later(all[i].CheckedAt, now.Add(-inFlight))
	}
	return nil
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func judgeAll(all []Expectation) ([]Expectation, error) {
	for i := range all {
		if err := all[i].judge(); err != nil {
			return nil, err
		}
	}
	return all, nil
}

// List returns the expectations by their types, as they stand now. If the read models cannot
// tell at once, it returns them as they stood at the last Check, which CheckedAt shows.
func (s Store) List(ctx context.Context) ([]Expectation, error) {
	all, now, err := s.load(ctx)
	if err != nil {
		return nil, err
	}
	briefly, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	_ = s.refresh(briefly, all, now)
	return judgeAll(all)
}

// Any reports whether anything is expected.
func (s Store) Any(ctx context.Context) (bool, error) {
	all, _, err := s.load(ctx)
	return len(all) > 0, err
}

// Check is List for the leader. It waits for the read models, and records what it finds.
func (s Store) Check(ctx context.Context) ([]Expectation, error) {
	all, now, err := s.load(ctx)
	if err != nil || len(all) == 0 {
		return nil, err
	}
	if err := s.refresh(ctx, all, now); err != nil {
		return nil, err
	}
	for _, e := range all { // a statement each, so that no lock is held while another is waited for
		_, err := s.Pool.Exec(ctx, `
			UPDATE jobledger.expectations SET last_arrival = greatest(last_arrival, $2), checked_at = greatest(checked_at, $3) WHERE type = $1`,
			e.Type, zeronull.Timestamptz(e.LastArrival), e.CheckedAt)
		if err != nil {
			return nil, err
		}
	}
	return judgeAll(all)
}

// Run is the duty, which checks every second until ctx ends. It is safe beside another Run.
func (s Store) Run(ctx context.Context, logger *slog.Logger) error {
	const every, whileNoneIsExpected = time.Second, 5 * time.Second
	var failing bool
	for {
		all, err := s.Check(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			logger.Warn("cannot check what is expected; trying again", "error", err)
		}
		failing = err != nil
		pause := every
		if len(all) == 0 && !failing {
			pause = whileNoneIsExpected
		}
		if err := retry.Sleep(ctx, pause); err != nil {
			return err
		}
	}
}

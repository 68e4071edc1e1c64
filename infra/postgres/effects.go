package postgres

import (
	"cmp"
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/pg"
)

// effects is the attempt.Effects in PostgreSQL.
type effects struct{ db *DB }

func (e effects) Connections() int { return int(e.db.jobs.Stat().MaxConns()) }

// markerColumns lays markers out as arrays.
type markerColumns struct {
	streams []string
	started []int64
	jobs    []pgtype.UUID
	results [][]byte
}

func columnsOf(markers []attempt.Marker) (c markerColumns, err error) {
	for _, m := range markers {
		result, err := encodeSuccess(m)
		if err != nil {
			return c, err
		}
		c.streams, c.started = append(c.streams, m.Stream), append(c.started, int64(m.StartedAt))
		c.jobs, c.results = append(c.jobs, pgUUID(m.Job)), append(c.results, result)
	}
	return c, nil
}

func (e effects) Fence(ctx context.Context, attempts []attempt.Marker) ([]*attempt.Marker, error) {
	c, err := columnsOf(attempts)
	if err != nil {
		return nil, err
	}
	committed := make([]*attempt.Marker, len(attempts))
	var statements pgx.Batch
	statements.Queue(`BEGIN ISOLATION LEVEL READ COMMITTED`)
	// An attempt that the log has lost must not cover the marker of one that it still has.
	era := e.db.era()
	statements.Queue(`SELECT jobledger.require_era($1), jobledger.commit_durably(), set_config('lock_timeout', '1s', true)`, era)
	// This waits for a commit that is under way, so the next statement sees its outcome.
	statements.Queue(`
		INSERT INTO jobledger.markers AS m (stream, started_at, job, committed)
		SELECT *, false FROM unnest($1::text[], $2::bigint[], $3::uuid[]) ORDER BY 1
		ON CONFLICT (stream) DO UPDATE
			SET started_at = excluded.started_at, job = excluded.job, committed = false, result = NULL
			WHERE m.started_at < excluded.started_at`, c.streams, c.started, c.jobs)
	statements.Queue(`
		SELECT a.i - 1, m.result
		FROM unnest($1::text[], $2::bigint[], $3::uuid[]) WITH ORDINALITY AS a (stream, started_at, job, i)
		JOIN jobledger.markers m ON m.stream = a.stream COLLATE "C" AND m.started_at = a.started_at AND m.job = a.job
		WHERE m.committed`, c.streams, c.started, c.jobs).Query(func(rows pgx.Rows) error {
		var i int
		var result []byte
		_, err := pgx.ForEachRow(rows, []any{&i, &result}, func() (err error) {
			committed[i], err = decodeSuccess(attempts[i], result)
			return err
		})
		return err
	})
	statements.Queue(`COMMIT`)
	err = e.db.pool.SendBatch(ctx, &statements).Close()
	if pg.HasCode(err, otherEraCode) { // the caller tries again
		err = cmp.Or(e.db.log.Load().tail.reconcile(ctx, e.db.pool, toWrite), errOtherEra)
	}
	for _, m := range committed {
		if m != nil && err == nil {
			err = e.db.wrote(era, effectOf(*m))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("fence attempts: %w", err)
	}
	return committed, nil
}

func (e effects) Evict(ctx context.Context, run string) error {
	// PostgreSQL keeps 63 bytes of an application's name.
	_, err := e.db.pool.Exec(ctx, `
		SELECT pg_terminate_backend(pid) FROM pg_stat_activity
		WHERE application_name = left($1, 63) AND datname = current_database()`, lease.Tag(run))
	if err != nil {
		return fmt.Errorf("end the transactions of run %s: %w", run, err)
	}
	return nil
}

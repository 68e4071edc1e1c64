package query

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/pg"
)

// A swap replaces job_origins before any other view. Locking it before the snapshot is taken therefore keeps views,
// rows and checkpoint to one generation. The jobs' states are locked then too, because a snapshot does not hide a later TRUNCATE.
const beginSnapshot = `
	BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
	SET LOCAL plan_cache_mode = force_custom_plan;
	SET LOCAL jit = off;
	SET LOCAL idle_in_transaction_session_timeout = '30s';
	SET LOCAL lock_timeout = '10s';
	LOCK TABLE jobledger.job_origins, jobledger.jobs_finished, jobledger.jobs_unfinished IN ACCESS SHARE MODE;
	SELECT jobledger.require_intact('` + JobsProjection + `');`

// snapshot is how the views are read. It fails with ErrStopped rather than answer from damaged tables.
func (r *Reads) snapshot(ctx context.Context, read func(pgx.Tx) error) error {
	return snapshotOn(ctx, r.queries, "", read)
}

// snapshotOn is a snapshot on one of a pool's connections, with further SET LOCAL statements.
func snapshotOn(ctx context.Context, pool *pgxpool.Pool, settings string, read func(pgx.Tx) error) error {
	const damaged = "JL001"
	err := pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{BeginQuery: beginSnapshot + settings}, read)
	failure, ok := errors.AsType[*pgconn.PgError](err)
	if !ok {
		return err
	}
	switch failure.Code {
	case damaged, pg.UndefinedTable:
		return refuse(ErrStopped, "the read models cannot be used until the orchestrator has rebuilt them: %s. `jobledger projections list` shows its progress", failure.Message)
	case pg.LockNotAvailable:
		return refuse(ErrStopped, "another session of PostgreSQL has kept the read models locked for over 10s. Try again, or look for it in pg_locks")
	}
	return err
}

// collect returns the rows of one statement, read in a snapshot.
func collect[T any](ctx context.Context, r *Reads, scan pgx.RowToFunc[T], sql string, args ...any) (found []T, _ error) {
	err := r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		rows, _ := tx.Query(ctx, sql, args...)
		found, err = pgx.CollectRows(rows, scan)
		return err
	})
	return found, err
}

// only returns the answer to a question for one.
func only[T any](answers []T, err error) (answer T, _ error) {
	if err != nil {
		return answer, err
	}
	return answers[0], nil
}

package postgres

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/internal/attempt"
)

const fencedCode = "JL001"

// raiseOneSQL does what require_era and raise_markers do, for one marker.
const raiseOneSQL = `
	INSERT INTO jobledger.markers AS m (stream, started_at, job, committed, result)
	SELECT $2::text, $3::bigint, $4::uuid, true, $5::text
	WHERE CASE WHEN $1::bigint = jobledger.server() AND current_setting('synchronous_commit') = 'on' THEN true ELSE jobledger.prepare_commit($1) END
	ON CONFLICT (stream) DO UPDATE
		SET started_at = excluded.started_at, job = excluded.job, committed = true, result = excluded.result
		WHERE CASE WHEN m.started_at < excluded.started_at THEN true ELSE jobledger.refuse_fenced() END`

var (
	errEnded     = errors.New("the job's transaction has ended; it may be used only until the processor returns")
	errNotYours  = errors.New("a processor cannot end the job's transaction. Return nil to commit it, or an error to roll it back")
	errLeftOpen  = errors.New("the processor left rows or a batch of the job's transaction open. Close them before it returns")
	errSwallowed = errors.New("a statement of the job's transaction failed, and the processor went on as if it had not")
)

// transaction is the job's transaction. It guards against mistakes, not against malice.
type transaction struct {
	db     *DB
	conn   *pgxpool.Conn
	socket net.Conn
	ended  atomic.Bool
	mu     sync.Mutex // held during each call on conn
	// opening is the statements that begin it, while they have yet to be sent.
	opening []string
}

// use calls do with the connection, in the open transaction, unless the statement or the moment forbids it.
func (t *transaction) use(ctx context.Context, sql string, do func(*pgxpool.Conn)) error {
	return t.guard(sql, func() error {
		err := t.open(ctx)
		if err == nil {
			do(t.conn)
		}
		return err
	})
}

func (t *transaction) guard(sql string, do func() error) error {
	if endsTransaction(sql) {
		return errNotYours
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.ended.Load() {
		return errEnded
	}
	return do()
}

func (t *transaction) Exec(ctx context.Context, sql string, args ...any) (tag pgconn.CommandTag, err error) {
	err = t.guard(sql, func() (err error) {
		tag, err = t.exec(ctx, sql, args)
		return err
	})
	return tag, err
}

func (t *transaction) Query(ctx context.Context, sql string, args ...any) (rows pgx.Rows, err error) {
	if refusal := t.use(ctx, sql, func(c *pgxpool.Conn) { rows, err = c.Query(ctx, sql, args...) }); refusal != nil {
		return refused(refusal).Query()
	}
	return rows, err
}

func (t *transaction) QueryRow(ctx context.Context, sql string, args ...any) (row pgx.Row) {
	if refusal := t.use(ctx, sql, func(c *pgxpool.Conn) { row = c.QueryRow(ctx, sql, args...) }); refusal != nil {
		return refused(refusal).QueryRow()
	}
	return row
}

func (t *transaction) SendBatch(ctx context.Context, batch *pgx.Batch) (results pgx.BatchResults) {
	for _, query := range batch.QueuedQueries {
		if endsTransaction(query.SQL) {
			return pgx.FailedBatchResults(batch, errNotYours)
		}
	}
	if refusal := t.use(ctx, "", func(c *pgxpool.Conn) { results = c.SendBatch(ctx, batch) }); refusal != nil {
		return pgx.FailedBatchResults(batch, refusal)
	}
	return results
}

func (t *transaction) CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (n int64, err error) {
	if refusal := t.use(ctx, "", func(c *pgxpool.Conn) { n, err = c.CopyFrom(ctx, table, columns, rows) }); refusal != nil {
		return 0, refusal
	}
	return n, err
}

// end keeps the processor out from now on, and waits for a call that it still has under way.
func (t *transaction) end() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.ended.Store(true)
}

func (t *transaction) Commit(ctx context.Context, markers []attempt.Marker) error {
	t.end()
	defer t.release(ctx)
	opened := t.open(ctx) == nil
	switch server := t.conn.Conn().PgConn(); {
	case !opened, server.IsClosed():
		return attempt.ErrInDoubt
	case server.IsBusy():
		return errLeftOpen
	case server.TxStatus() == 'E':
		return errSwallowed
	case server.TxStatus() == 'I':
		return &attempt.Verdict{Err: errNotYours, Permanent: true}
	}
	c, err := columnsOf(markers)
	if err != nil {
		return err
	}
	var statements pgx.Batch
	// On a server that has lost the attempt's start, the jobs ahead of it may not have taken effect.
	era := t.db.era()
	if len(markers) == 1 {
		statements.Queue(raiseOneSQL, era, c.streams[0], c.started[0], c.jobs[0], c.results[0])
	} else {
		statements.Queue(`SELECT jobledger.require_era($1), jobledger.raise_markers($2, $3, $4, $5)`, era, c.streams, c.started, c.jobs, c.results)
	}
	statements.Queue(`COMMIT`)
	err = t.conn.SendBatch(ctx, &statements).Close()
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok && pgErr.SeverityUnlocalized == "ERROR" && pgErr.Code != fencedCode && pgErr.Code != otherEraCode {
		return fmt.Errorf("commit the job's transaction: %w", err)
	}
	if err == nil && len(markers) > 0 {
		err = t.db.wrote(era, effectOf(markers[0]))
	}
	if err != nil {
		return fmt.Errorf("%w: %w", attempt.ErrInDoubt, err)
	}
	noteCommit(t.conn.Conn())
	return nil
}

func (t *transaction) Rollback(ctx context.Context) (lost bool) {
	t.end()
	return t.release(ctx)
}

// release rolls back whatever is open. The pool discards a connection on which that fails.
func (t *transaction) release(ctx context.Context) (lost bool) {
	defer t.conn.Release()
	server := t.conn.Conn().PgConn()
	if !server.IsClosed() && !server.IsBusy() && server.TxStatus() != 'I' {
		_, _ = t.conn.Exec(ctx, "ROLLBACK") // a failure closes the connection
	}
	return server.IsClosed()
}

// Abandon closes the socket under the processor, which is the only thing that is safe beside it.
func (t *transaction) Abandon() {
	t.ended.Store(true)
	_ = t.socket.Close() // the server rolls back either way
	t.end()
	t.conn.Hijack()
}

// refused stands in for the result of a statement that was not sent.
func refused(why error) pgx.BatchResults { return pgx.FailedBatchResults(new(pgx.Batch), why) }

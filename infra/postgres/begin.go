package postgres

import (
	"context"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/retry"
)

// A job's transaction usually begins at once, since that shows whether the connection still leads to a primary.
// A connection that has committed a job within provenFor needs no such test. Its BEGIN
// goes out with the processor's first statement, which saves one of a short job's three round trips.
const (
	provenFor    = 50 * time.Millisecond
	maxDescribed = 64

	// The keys of a connection's custom data.
	committedKey = "jobledger.committed"
	describedKey = "jobledger.described"
)

func noteCommit(conn *pgx.Conn) { conn.PgConn().CustomData()[committedKey] = time.Now() }

func proven(conn *pgx.Conn) bool {
	at, _ := conn.PgConn().CustomData()[committedKey].(time.Time)
	return time.Since(at) < provenFor
}

func speaksUTF8(conn *pgx.Conn) bool {
	return conn.PgConn().ParameterStatus("client_encoding") == textEncoding
}

func (e effects) Begin(ctx context.Context, run string) (attempt.Transaction, error) {
	return retry.Forever(ctx, e.db.logger, "open a job's transaction", func() (attempt.Transaction, error) {
		conn, err := e.db.jobs.Acquire(ctx)
		if err != nil {
			return nil, err
		}
		// A caller's pool may have reached a standby, or have another encoding.
		t := &transaction{db: e.db, conn: conn, socket: conn.Conn().PgConn().Conn(), opening: []string{"BEGIN READ WRITE", lease.TagSQL(run)}}
		switch {
		case !speaksUTF8(conn.Conn()):
			t.opening = append(t.opening, "SET LOCAL client_encoding = "+textEncoding)
		case proven(conn.Conn()) && e.db.config.ConnConfig.Tracer == nil: // a tracer expects a statement, not a batch
			return t, nil
		}
		if err := t.open(ctx); err != nil {
			conn.Release()
			return nil, err
		}
		return t, nil
	})
}

// open begins the transaction, unless that has been done. If it fails, the connection is closed, so that
// no statement can run outside the transaction and the next job connects afresh.
func (t *transaction) open(ctx context.Context) error {
	if t.opening == nil {
		return nil
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	_, err := t.conn.Exec(ctx, strings.Join(t.opening, "; "))
	t.opening = nil
	if err != nil {
		_ = t.conn.Conn().Close(ctx) // it is closed even if the server does not hear of it
	}
	return err
}

// exec runs a statement, in one batch with the opening if that is still to be sent.
func (t *transaction) exec(ctx context.Context, sql string, args []any) (pgconn.CommandTag, error) {
	if t.opening != nil && fitsBatch(ctx, t.conn.Conn(), sql, args) {
		var statements pgx.Batch
		for _, statement := range t.opening {
			statements.Queue(statement)
		}
		var tag pgconn.CommandTag
		statements.Queue(sql, args...).Exec(func(done pgconn.CommandTag) error {
			tag = done
			return nil
		})
		err := t.conn.SendBatch(ctx, &statements).Close()
		if server := t.conn.Conn().PgConn(); server.IsClosed() || server.TxStatus() != 'I' {
			t.opening = nil
			return tag, err
		}
		// Nothing has run, as when the statement cannot be prepared. It now fails inside the transaction.
	}
	if err := t.open(ctx); err != nil {
		return pgconn.CommandTag{}, err
	}
	return t.conn.Exec(ctx, sql, args...)
}

// fitsBatch reports whether a batch treats a statement as Exec does. One without arguments may hold several
// statements, a batch takes no mode, and an argument that cannot be encoded would cost a batch its connection.
func fitsBatch(ctx context.Context, conn *pgx.Conn, sql string, args []any) bool {
	if len(args) == 0 {
		return false
	}
	switch args[0].(type) {
	case pgx.QueryExecMode, pgx.QueryRewriter:
		return false
	}
	description := describe(ctx, conn, sql)
	return description != nil && new(pgx.ExtendedQueryBuilder).Build(conn.TypeMap(), description, args) == nil
}

type descriptions map[string]*pgconn.StatementDescription

// describe returns the types of a statement's parameters, or nil. A connection asks for those of its first statements only, and once.
func describe(ctx context.Context, conn *pgx.Conn, sql string) *pgconn.StatementDescription {
	known, found := conn.PgConn().CustomData()[describedKey].(descriptions)
	if !found {
		known = descriptions{}
		conn.PgConn().CustomData()[describedKey] = known
	}
	if _, asked := known[sql]; !asked && len(known) < maxDescribed {
		known[sql], _ = conn.PgConn().Prepare(ctx, "", sql, nil) // if it fails, so does the statement, with the cause
	}
	return known[sql]
}

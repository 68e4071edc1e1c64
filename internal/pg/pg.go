// Package pg holds what several packages need to talk to PostgreSQL.
package pg

import (
	"context"
	"errors"
	"io"
	"net"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
)

// The error codes that callers act on.
const (
	UndefinedTable    = "42P01"
	InvalidDefinition = "42P16"
	LockNotAvailable  = "55P03"
	Deadlock          = "40P01"
	QueryCanceled     = "57014"
)

// Querier is a pool, a connection or a transaction.
type Querier interface {
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// HasCode reports whether the server refused with one of the codes.
func HasCode(err error, codes ...string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(codes, refusal.Code)
}

// HasClass reports whether the server refused with a code that begins with one of these pairs of characters.
func HasClass(err error, classes ...string) bool {
	refusal, ok := errors.AsType[*pgconn.PgError](err)
	return ok && slices.Contains(classes, refusal.Code[:min(2, len(refusal.Code))])
}

// IsDataError reports whether the server refused a statement for the values in it: by a type, a constraint, a limit or a trigger.
func IsDataError(err error) bool { return HasClass(err, "21", "22", "23", "54", "P0") }

// IsPermanent reports whether the same statement would meet the same error again.
func IsPermanent(err error) bool { return HasClass(err, "0A", "42") || IsDataError(err) }

// Unavailable reports whether the server could not be reached or could not work. A statement that is at fault does not count.
func Unavailable(err error) bool {
	if _, ok := errors.AsType[*pgconn.ConnectError](err); ok {
		return true
	}
	if _, ok := errors.AsType[*pgconn.PgError](err); ok {
		// A lost connection, a read-only server, a conflict, no resources, a lock, a shutdown, an I/O error, or damage.
		return HasClass(err, "08", "25", "40", "53", "55", "57", "58", "XX")
	}
	_, broken := errors.AsType[*net.OpError](err)
	return broken || pgconn.Timeout(err) || pgconn.SafeToRetry(err) || errors.Is(err, io.ErrUnexpectedEOF)
}

// Durably runs work in a transaction whose commit waits for the disk and for a synchronous standby, even where
// synchronous_commit is off or local. It does what jobledger.commit_durably does, and needs no migration.
func Durably(ctx context.Context, pool *pgxpool.Pool, work func(pgx.Tx) error) error {
	return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.ReadCommitted}, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, `SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') IN ('off', 'local')`)
		if err != nil {
			return err
		}
		return work(tx)
	})
}

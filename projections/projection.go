// Package projections turns the ledger's events into PostgreSQL tables.
//
// A projection sees every commit exactly once and in order: its writes share a
// transaction with its checkpoint. It never skips a commit. If it cannot handle
// one, it stops just before it, says why, and tries again from time to time,
// while the other projections carry on.
//
// Its tables are disposable. A rebuild fills new ones beside the live ones and
// then swaps them, so read them through the views of the same names in the schema
// jobledger. Views and grants of your own on those outlive a rebuild.
package projections

import (
	"context"
	"fmt"
	"regexp"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/domain"
)

// Projection is a set of tables and the rule that fills them.
type Projection struct {
	// Name is up to 40 lower-case letters, digits and underscores, beginning with a letter.
	Name string
	// Version counts from 1. Raise it when Tables or Apply change, and the
	// projection is rebuilt. Until the swap its views show the old tables, which
	// only a node with the old version keeps up to date.
	Version int
	// Tables is the SQL that creates its tables, indexes and views, with unqualified
	// names. Whatever else it or Apply refers to must be qualified by its schema.
	Tables string
	// WithReads gives Apply the events ContentRead too, which it otherwise does not get.
	WithReads bool
	// Apply folds a batch into the tables. It may be given the same commits again
	// after a rollback, and runs for a rebuild and for the live tables at once, so
	// it must keep no state and have no effect outside batch.Tx.
	Apply func(ctx context.Context, batch *Batch) error
}

// Batch is a run of commits, with what it takes to apply them. It is not for
// concurrent use, nor for use after Apply has returned.
type Batch struct {
	Commits []domain.Commit
	Tx      Tx

	payloads payloads
}

// Tx is the transaction that will move the checkpoint. In it, unqualified names
// mean the projection's tables.
type Tx interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
	CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error)
}

// Payload loads the payload that a commit's JobCreated or JobEdited describes. The
// commit may be of an earlier batch; only its Stream and Position are looked at.
// Asked for in the batch's order, payloads are fetched many at a time.
func (b *Batch) Payload(ctx context.Context, commit domain.Commit) ([]byte, error) {
	return b.payloads.read(ctx, commit, b.Commits)
}

var namePattern = regexp.MustCompile(`^[a-z][a-z0-9_]{0,39}$`)

func (p Projection) check() error {
	switch {
	case !namePattern.MatchString(p.Name):
		return fmt.Errorf("the projection name %.60q is not 1 to 40 lower-case letters, digits and underscores, beginning with a letter", p.Name)
	case p.Version < 1 || p.Version > 1e9:
		return fmt.Errorf("projection %s has version %d; versions run from 1 to 1000000000", p.Name, p.Version)
	case p.Tables == "" || p.Apply == nil:
		return fmt.Errorf("projection %s needs both Tables and Apply", p.Name)
	}
	return nil
}

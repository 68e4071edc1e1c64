package attempt

import (
	"context"
	"errors"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/domain"
)

// Tx is a transaction that its user cannot end.
type Tx interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
	CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error)
}

// Marker says that an attempt's transaction was committed. Each stream keeps its latest.
type Marker struct {
	Stream    string
	StartedAt domain.Position // of the attempt's JobStarted
	Job       uuid.UUID
	Result    *domain.Content
	Sent      *domain.Content
	FollowUps *domain.FollowUps
	Ignored   string
}

// Ending returns the success that the marker records.
func (m *Marker) Ending() domain.Ending {
	return domain.Ending{Result: m.Result, Sent: m.Sent, FollowUps: m.FollowUps, Ignored: m.Ignored}
}

// Effects makes what attempts write to the database take effect exactly once.
type Effects interface {
	// Begin opens a transaction that belongs to a run. It waits out an outage.
	Begin(ctx context.Context, run string) (Transaction, error)
	// Connections is how many transactions can be open at once.
	Connections() int
	// Fence settles attempts whose outcome is in doubt. For each it returns the marker
	// if the attempt's transaction was committed, and otherwise nil, after making
	// sure that it never will be.
	Fence(ctx context.Context, attempts []Marker) ([]*Marker, error)
	// Evict ends the open transactions of a dead run: a frozen client keeps its locks.
	Evict(ctx context.Context, run string) error
}

// Transaction is the engine's side of a Tx. One call of Commit, Rollback or Abandon ends it.
type Transaction interface {
	Tx
	// Commit raises the markers and commits, or does neither. After ErrInDoubt only Fence can tell which.
	Commit(ctx context.Context, markers []Marker) error
	// Rollback undoes the transaction. It reports whether the connection had been lost.
	Rollback(ctx context.Context) (lost bool)
	// Abandon is Rollback for a transaction that a processor may still be using.
	Abandon()
}

// ErrInDoubt says that a commit's reply was lost, or that its attempt was fenced.
var ErrInDoubt = errors.New("the outcome of the job's transaction is in doubt")

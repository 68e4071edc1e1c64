// Package retention is the housekeeping tasks archive, delete and recover.
//
// Archive copies the commits of jobs past their retention to cold storage. Delete
// drops from the live log what is there or need not be. Each step is recorded in the
// ledger and can be done twice, so a run may die anywhere: the next one of any of the
// three finishes what it left. The read models only nominate jobs; nothing is taken
// unless the log itself shows that its job ended long enough ago.
package retention

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// Options is what the tasks work on.
type Options struct {
	Identity   uuid.UUID // of the ledger
	History    *history.History
	Blobs      ledger.Blobs
	SideTables housekeeping.SideTables
	Reads      *query.Reads
	Leases     lease.Store
	Types      []processors.Type
	// Rebuild asks for a projection's rebuild.
	Rebuild func(ctx context.Context, projection string) error

	// Sign signs a purge's statement. Without it purges go unsigned.
	Sign func(ctx context.Context, statement []byte) (string, error)
	// MoveSeals moves the seals of old commits to cold storage, and returns their number.
	MoveSeals func(ctx context.Context) (int, error)
	// FindMovedSeals fails if cold storage lacks one of those.
	FindMovedSeals func(ctx context.Context) error
	// Limits is the readers of the live log beside the projections. Nothing above one of them is dropped.
	Limits []housekeeping.Cursor
	// HighWaterMarks remember how far the log has come, beside the projections, markers and cold files.
	HighWaterMarks []housekeeping.Cursor

	// WaitTimeout is how long a task waits for readers to catch up, or for the cluster to settle.
	WaitTimeout time.Duration
	// BatchCommits bounds the commits of one file and of one purge.
	BatchCommits int
}

// Tasks runs the tasks. They must not overlap; if two do, one of them fails and nothing is lost.
type Tasks struct {
	opts    Options
	history *history.History
	live    ledger.Log
}

// New returns the tasks.
func New(opts Options) *Tasks {
	opts.WaitTimeout = cmp.Or(opts.WaitTimeout, 15*time.Second)
	opts.BatchCommits = cmp.Or(opts.BatchCommits, 40_000)
	return &Tasks{opts: opts, history: opts.History, live: opts.History.Log}
}

var errOvertaken = errors.New("another run of housekeeping wrote meanwhile")

// record appends an event, provided that its stream has nothing after a position.
func (t *Tasks) record(ctx context.Context, stream string, after domain.Position, r domain.Request, fact domain.Fact) (domain.Position, error) {
	receipts, err := t.live.Append(ctx, []ledger.Entry{{
		ID: uuid.New(), Stream: stream, Kind: ledger.Conditional, After: after, Events: []domain.Event{r.Event(uuid.Nil, fact)},
	}})
	if err != nil {
		return 0, err
	}
	if receipts[0].Conflict {
		return 0, errOvertaken
	}
	return receipts[0].Position, nil
}

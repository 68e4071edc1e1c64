// Package housekeeping is what the tasks of engine/retention share with those who wire
// and serve them: their ports, a run, and the reports that runs leave as their results.
package housekeeping

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// Run is one run of a task.
type Run struct {
	domain.Request
	Type     string    // of the run's job
	Now      time.Time // by the ledger's clock; retention is judged as of then
	Progress func(done, total int64)
}

// Cursor is a position that something keeps.
type Cursor struct {
	Name     string // as in "the sealer"
	Position func(context.Context) (domain.Position, error)
}

// SideTables is what jobs have in the database beside their commits.
type SideTables interface {
	// BlobsOf lists the blobs that any of the jobs holds.
	BlobsOf(ctx context.Context, jobs []uuid.UUID) ([]string, error)
	// HoldersOf lists the jobs that hold any of the blobs.
	HoldersOf(ctx context.Context, blobs []string) ([]uuid.UUID, error)
	// ReleaseBlob ends the jobs' holds on one blob, and deletes it if nobody else holds it.
	ReleaseBlob(ctx context.Context, sha256 string, jobs []uuid.UUID) error
	// Holders lists, a page at a time, the jobs all of whose blobs have gained no holder for a while.
	Holders(ctx context.Context, after uuid.UUID, idle time.Duration) ([]uuid.UUID, error)
	// DropMarkers deletes those of the streams' markers that belong to one of the jobs.
	DropMarkers(ctx context.Context, streams []string, jobs []uuid.UUID) error
	// LatestMarker returns the highest position that a marker names.
	LatestMarker(ctx context.Context) (domain.Position, error)
}

package schedules

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// Schedule says which job to make, and when. A housekeeping task's has a reserved name.
type Schedule struct {
	Name        string
	Cron        string // empty for one that runs only by hand
	Zone        string
	Type        string
	Payload     []byte
	ContentType string
	Queue       string
	Priority    domain.Priority
	// Prepare, if it is set, is called before a run that was asked for by hand is submitted.
	Prepare func(context.Context, domain.Request) error
}

// Status is a schedule as it stands.
type Status struct {
	Schedule
	Next      time.Time    // zero if it runs only by hand
	Runs      []*query.Job // the latest, newest first
	Skipped   int64        // ticks for which an earlier run was still waiting
	BlockedBy *query.Job   // a FAILED or BLACKLISTED run that later ones wait for until an operator acts
}

// Cursors is the Store as a scheduler sees it.
type Cursors interface {
	Read(ctx context.Context, names []string) (map[string]Cursor, time.Time, error)
	Begin(ctx context.Context, name, times string) error
	Decide(ctx context.Context, name string, from Cursor, tick time.Time, job uuid.UUID) (bool, error)
	Settle(ctx context.Context, name string, job uuid.UUID) error
	AddRun(ctx context.Context, name string, job uuid.UUID) error
}

// Jobs is the read model as a scheduler sees it. It returns nil for a job that it does not know.
type Jobs interface {
	FindJob(ctx context.Context, id uuid.UUID) (*query.Job, error)
	JobsByID(ctx context.Context, ids []uuid.UUID) ([]*query.Job, error)
}

package intake

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// Judge says what the running configuration would do differently with recorded jobs. Package engine/rehearsal is one.
type Judge interface {
	// EachChange visits, oldest first, the selected messages that would not go as they went, or of which that is
	// unknown. A job and its copies are one message, which is judged and visited as the latest of them.
	EachChange(ctx context.Context, selection domain.Selection, visit func(Change) error) error
	// Changes judges some jobs, whether or not they have copies, and works out their follow-ups.
	Changes(ctx context.Context, jobs []*query.Job) ([]Change, error)
}

// Change is the verdict on one job. Its texts quote no payload.
type Change struct {
	Job     *query.Job
	Unknown string // why there is no verdict
	Fails   string // why a copy would fail
	// OnlyLost says that the one difference is follow-ups which the job would no longer make.
	OnlyLost bool
	Route    bool // the job does nothing but make follow-ups

	// FollowUps is those that then would make. Incomplete says that they cannot be told.
	FollowUps  []FollowUp
	Incomplete bool
	// Heir is the latest job that has taken this one's place, because a copy of a job above it has made it anew.
	Heir uuid.UUID
}

// FollowUp is one that a copy would make.
type FollowUp struct {
	domain.MadeFollowUp
	Queues []string
	Had    bool // the job's message has it already
}

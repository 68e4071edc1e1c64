package intake

import (
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

// Submission is one message to be made into a job, or into several if it is a packet.
type Submission struct {
	Type    string
	Payload processors.Payload
	// Queues come after the one that the job type works out.
	Queues []string
	// DefaultQueue takes the jobs for which neither the job type nor Queues names a queue.
	DefaultQueue string
	DependsOn    []uuid.UUID
	RunAt        time.Time
	Priority     domain.Priority // zero for its type's
	// Key makes a repeat of this submission a duplicate, for 30 days. It is unique within
	// the queue that the job type or Queues names first, and otherwise within the job type.
	Key string
	// KeyDigest, if set, stands for the payload's SHA-256 where a repeat of Key is compared. The outbox does not keep it.
	KeyDigest  string
	Source     string            // where it came from, such as a file's name
	Attributes map[string]string // added to those that the job type extracts
	// Inherited is the creation of an earlier job, whose attributes this one gets unless it has its own of those names.
	// For a copy it is that of CopyOf, and also gives its place in a flow.
	Inherited *domain.JobCreated
	// ID, if set, is the id of the submission's first job. It must be new.
	ID     uuid.UUID
	CopyOf uuid.UUID // set by a resubmission, whose IDoc number and the like make no duplicate
	// Manual lists the submission among the operators' actions, as the run of a schedule by hand is.
	Manual bool
	// AlreadyMade is that of a copy's JobCreated.
	AlreadyMade []domain.MadeFollowUp
	// Malformed names the parameters of a refused submission that could not be read, such as run_at.
	Malformed []string
	// Trace is that of a submission which has waited, as in the outbox. Any other is in the trace of its call's context.
	Trace *domain.Trace
}

// IsCopy reports whether the submission resubmits a job.
func (s *Submission) IsCopy() bool { return s.CopyOf != uuid.Nil }

// Submitted is one job that a submission made, or had made before.
type Submitted struct {
	Input     int // the submission's index
	ID        uuid.UUID
	Queue     string
	Duplicate bool
	// Acknowledger is that of the job's part.
	Acknowledger processors.Acknowledger
}

// Receipt is the answer to Submit.
type Receipt struct {
	Jobs     []Submitted
	Position domain.Position // at or above every one of the jobs
}

// Staged is a submission that waits in the outbox.
type Staged struct {
	Submission
	Actor string
	// IDs has the id of the first job, or with Parts of each.
	IDs []uuid.UUID
	// Parts is set if the job type has read the payload already. A node then need not know the type.
	Parts []processors.Part
}

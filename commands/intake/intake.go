// Package intake is the side of submitting that channels see, such as HTTP, files and agents: the Receiver
// to which they hand a message, and the rules by which it is accepted or refused. These are the budget of
// memory, the reading of a payload by its job type, reserved names, and the guard against a changed queue rule.
//
// It appends nothing to the ledger. Package commands implements the Receiver with these rules, and writes.
// Programs submit through the root package instead.
package intake

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/processors"
)

// Receiver takes submissions: a node into the ledger, an agent into its spool. A refusal is a *commands.Error.
type Receiver interface {
	// Memory is the budget that Submit keeps to. A channel takes room in it for the bytes that it reads.
	Memory() *Memory
	// Submit makes jobs, all or none, in the order given. It returns once they are durable.
	Submit(ctx context.Context, r domain.Request, submissions []Submission) (Receipt, error)
	// Receive is Submit for a sender that may never send again what was refused: a
	// call that cannot be read is kept for an operator. Via says how it came, such as "http".
	Receive(ctx context.Context, r domain.Request, via string, submissions []Submission) (Receipt, error)
	// Keep keeps refused submissions, but for those over MaxPayload, and gives the
	// refusal back. If they cannot be kept it gives that error, so that the sender tries again.
	Keep(ctx context.Context, r domain.Request, via string, submissions []Submission, refusal error) error
	// Reject enters a source's message into the list of refused messages, where no limit drops it.
	// After nil it is durable, and only then may the source put the message away. Entering it again only counts it.
	Reject(ctx context.Context, r domain.Request, via string, rejection Rejection) error
}

// FollowUpChecker checks what running jobs ask for. Its errors are processors.Unavailable
// if the cause will pass, and otherwise processors.Permanent.
type FollowUpChecker interface {
	// CheckFollowUp checks a follow-up as a submission, and returns the jobs that it makes.
	CheckFollowUp(ctx context.Context, parentQueue string, next processors.FollowUp) ([]followup.Checked, error)
	// CheckFollowUpType says why a job type takes no follow-up at present, whatever its payload.
	CheckFollowUpType(ctx context.Context, name string) error
}

// Port is a Receiver that can also check submissions now and make their jobs later,
// and has the verbs that only schedules and housekeeping use.
type Port interface {
	Receiver
	FollowUpChecker
	// DryRun returns the jobs that Submit would make, or its refusal, and writes nothing.
	// It cannot tell duplicates, nor whether dependencies exist.
	DryRun(ctx context.Context, r domain.Request, submissions []Submission) ([]Submitted, error)
	// Stage checks submissions as Submit does and gives their jobs ids, but writes nothing.
	// Waiting picks out the ids that are in the outbox, which a job may depend on too.
	Stage(ctx context.Context, actor string, submissions []Submission,
		waiting func(context.Context, []uuid.UUID) ([]uuid.UUID, error)) ([]Staged, []Submitted, error)
	// SubmitStaged makes the jobs of staged submissions, in order, and returns the indexes of those
	// that it has made, also beside an error. Calling it again with the same submissions, even at
	// the same time on another node, makes no second job.
	//
	// It calls refuse for one that makes no job, after the earlier jobs are written and before the
	// later ones, and stops if that fails. It passes over those of a type that is held back, those that
	// the database rejects and those that must not overtake them, and then ends with the first such error.
	SubmitStaged(ctx context.Context, staged []Staged, refuse func(index int, reason error) error) (made []int, _ error)

	// ArchiveIf gives one job up, provided that it is still FAILED or BLACKLISTED, as state says.
	ArchiveIf(ctx context.Context, r domain.Request, id uuid.UUID, state domain.State) error
	// RestartByRule restarts the jobs that a rule allows. It never restarts a job that an
	// operator has cancelled or taken back, nor an abandoned one, nor a run of housekeeping, whose next run takes its place.
	RestartByRule(ctx context.Context, r domain.Request, rule RestartRule) (RestartReport, error)
}

// RestartRule says which jobs are restarted with no operator asked.
type RestartRule struct {
	Max         int  // restarts of one job, counted from an operator's last
	Blacklisted bool // BLACKLISTED jobs too, beside FAILED ones
}

// RestartReport counts what a rule restarted, and what it left to an operator.
type RestartReport struct {
	Restarted   int64 `json:"restarted"`
	Exhausted   int64 `json:"exhausted"`
	Cancelled   int64 `json:"cancelled"`
	Blacklisted int64 `json:"blacklisted"`
}

package jobledger

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

// Job is a job to submit. Only Type is required.
type Job struct {
	Type string

	// Payload is kept exactly as it is. For a typed processor, set Value instead.
	Payload     []byte
	ContentType string
	// Value, if it is not nil, becomes the payload as JSON, by the rules of encoding/json.
	// Do not rely on <, > and & being escaped in it.
	Value any

	// Queues come after the one that the job type works out. A job in several runs
	// once it heads them all; a job in none gets a queue of its own.
	Queues    []string
	DependsOn []uuid.UUID // earlier jobs, of any queue, that have to finish first
	RunAt     time.Time   // the job holds its queue until then
	// Priority chooses among queues, and never within one. By default it is the job type's.
	Priority domain.Priority
	// IdempotencyKey makes a repeat within 30 days a duplicate. Set it wherever you
	// retry: a submission whose context ends may have been written all the same.
	IdempotencyKey string
}

// Submitted is a job that is durable, or will be once its transaction commits.
type Submitted struct {
	Input     int // the index of the Job that it came from; a packet makes several
	ID        uuid.UUID
	Queue     string
	Duplicate bool // it had been submitted before, and ID is that job's
}

// Submit makes jobs, all or none, in the order given, and returns once they are
// durable. A refusal is a *commands.Error. Concurrent calls share their writes,
// and one call takes up to 100,000 jobs.
func (c *Client) Submit(ctx context.Context, jobs ...Job) ([]Submitted, error) {
	submissions, err := submissionsOf(jobs, encodeForLedger)
	if err != nil || len(jobs) == 0 {
		return nil, err
	}
	receipt, err := c.system.Intake.Submit(ctx, domain.Request{Actor: c.actor}, submissions)
	if err != nil {
		return nil, err
	}
	return submittedOf(receipt.Jobs), nil
}

// SubmitTx is Submit inside your own transaction on Jobledger's database: the jobs
// exist if and only if it commits, and nobody waits for it meanwhile. They take their
// places in their queues just after the commit, in the order given, once a node runs.
//
// A bad job is refused at once, and leaves tx usable. A repeat of an idempotency key or
// an IDoc's number is found only later: it makes no job, and its id stays unused.
func (c *Client) SubmitTx(ctx context.Context, tx pgx.Tx, jobs ...Job) ([]Submitted, error) {
	submissions, err := submissionsOf(jobs, encodeForOutbox)
	if err != nil || len(jobs) == 0 {
		return nil, err
	}
	staged, err := c.system.Outbox.Submit(ctx, tx, c.actor, submissions)
	if err != nil {
		return nil, err
	}
	return submittedOf(staged), nil
}

func submittedOf(jobs []intake.Submitted) []Submitted {
	submitted := make([]Submitted, len(jobs))
	for i, job := range jobs {
		submitted[i] = Submitted{Input: job.Input, ID: job.ID, Queue: job.Queue, Duplicate: job.Duplicate}
	}
	return submitted
}

func submissionsOf(jobs []Job, encode valueEncoder) ([]intake.Submission, error) {
	submissions := make([]intake.Submission, len(jobs))
	for i := range jobs {
		var err error
		submissions[i], err = jobs[i].submission(encode)
		if err != nil {
			return nil, &commands.Error{Code: commands.Invalid, Err: fmt.Errorf("job %d of %d: %w", i+1, len(jobs), err)}
		}
	}
	return submissions, nil
}

func (j *Job) submission(encode valueEncoder) (s intake.Submission, err error) {
	s = intake.Submission{
		Type: j.Type, Payload: processors.Payload{ContentType: j.ContentType, Data: j.Payload},
		Queues: j.Queues, DependsOn: j.DependsOn, RunAt: j.RunAt, Key: j.IdempotencyKey, Priority: j.Priority,
	}
	if j.Value == nil {
		return s, nil
	}
	if j.Payload != nil {
		return s, errors.New("it has both a Payload and a Value; set one")
	}
	s.Payload.ContentType = cmp.Or(j.ContentType, "application/json")
	s.Payload.Data, s.KeyDigest, err = encode(j.Value, s.Key != "")
	return s, err
}

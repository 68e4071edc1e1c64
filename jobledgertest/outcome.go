package jobledgertest

import (
	"github.com/google/uuid"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// Outcome is what came of a job.
type Outcome struct {
	jobledger.Status
	ID         uuid.UUID
	Type       string
	Queue      string
	Attributes map[string]string
	Payload    processors.Payload
	Result     []byte
	// Sent is what the latest attempt gave to [processors.Job.SetSent], as a mapping does.
	Sent processors.Payload
	// Ignored is why the job succeeded without doing anything, if it did.
	Ignored string
	// FollowUps are the jobs that its success has created so far and their resubmitted copies, oldest first.
	FollowUps []Outcome
}

// Look returns where a job and its follow-ups stand now.
func (r *Rig) Look(id uuid.UUID) Outcome {
	r.t.Helper()
	_, err := r.reads.CatchUp(r.t.Context())
	r.must("wait for the read models", err)
	job, err := r.reads.FindJob(r.t.Context(), id)
	r.must("find the job", err)
	if job == nil {
		r.t.Fatalf("there is no job %s", id)
	}
	return r.outcomeOf(job)
}

func (r *Rig) outcomeOf(job *query.Job) Outcome {
	r.t.Helper()
	ctx, jobs := r.t.Context(), []*query.Job{job}
	payload, err := r.reads.Payload(ctx, job, 0)
	r.must("find the job's payload", err)
	results, err := r.reads.Results(ctx, jobs)
	r.must("find the job's result", err)
	sent, err := r.reads.SentByEach(ctx, jobs)
	r.must("find what the job sent", err)
	return Outcome{
		Status: jobledger.Status{State: job.State, Attempts: job.Attempts(), Error: job.Error},
		ID:     job.ID, Type: job.Type, Queue: job.Queues[0], Attributes: job.Attributes, Ignored: job.Ignored,
		Payload: r.read(&payload), Result: r.read(results[0]).Data, Sent: r.read(sent[0]), FollowUps: r.followUps(job),
	}
}

func (r *Rig) read(content *query.Content) processors.Payload {
	r.t.Helper()
	if content == nil {
		return processors.Payload{}
	}
	data, err := content.ReadAll(r.t.Context())
	r.must("read the job's contents", err)
	return processors.Payload{ContentType: content.Type, Data: data}
}

func (r *Rig) followUps(parent *query.Job) (outcomes []Outcome) {
	r.t.Helper()
	paging := query.Paging{First: 100}
	for more := parent.State == domain.Succeeded; more; {
		pages, err := r.reads.VisibleTo(auth.Anonymous()).Children(r.t.Context(), []*query.Job{parent}, paging)
		r.must("list the job's follow-ups", err)
		for _, child := range pages[0].Items {
			outcomes = append(outcomes, r.outcomeOf(child))
		}
		more, paging.After = pages[0].More, pages[0].End
	}
	return outcomes
}

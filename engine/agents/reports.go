package agents

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// What is the kind of a report.
type What string

// What an agent reports of a job.
const (
	Started     What = "started"
	Succeeded   What = "succeeded"
	Failed      What = "failed"
	Interrupted What = "interrupted"
	Returned    What = "returned"
)

// Report is one thing that an agent did with a job.
type Report struct {
	Job       uuid.UUID       `json:"job"`
	HandedAt  domain.Position `json:"handedAt"`
	What      What            `json:"what"`
	Attempt   int             `json:"attempt"`
	At        time.Time       `json:"at"`
	Error     string          `json:"error,omitzero"`
	Summary   string          `json:"summary,omitzero"` // Error in Jobledger's own words
	RetryAt   time.Time       `json:"retryAt,omitzero"`
	Cancelled bool            `json:"cancelled,omitzero"`
	Log       []byte          `json:"log,omitzero"`
	Result    *Result         `json:"result,omitzero"`
	Sent      *Result         `json:"sent,omitzero"`    // what a receiver was sent
	Ignored   string          `json:"ignored,omitzero"` // why a job that succeeded did nothing
	// Unavailable says that a failed attempt found another system away, and does not count.
	Unavailable bool `json:"unavailable,omitzero"`
	// Abandoned says that the processor never returned, and may still be at work.
	Abandoned bool `json:"abandoned,omitzero"`
	// Configuration, at a start, is the version from which the agent has the program. It is zero for one of its own.
	Configuration int `json:"configuration,omitzero"`
}

// MaxResultBytes bounds the result of a job that an agent ran and what it sent, together. They travel within its report.
const MaxResultBytes = 4 << 20

// Result is what an attempt has left behind.
type Result struct {
	ContentType string `json:"contentType,omitzero"`
	Data        []byte `json:"data"`
}

// report is a Report whose outputs have been stored.
type report struct {
	*Report
	log, result, sent *domain.Content
}

func (reg Registry) storeOutputs(ctx context.Context, r *Report) (stored report, err error) {
	stored.Report = r
	if len(r.Log) > 0 {
		stored.log, err = ledger.StoreOutput(ctx, reg.Blobs, r.Job, "text/plain; charset=utf-8", bytes.NewReader(r.Log))
	}
	if err == nil && r.Result != nil {
		stored.result, err = ledger.StoreOutput(ctx, reg.Blobs, r.Job, domain.CleanText(r.Result.ContentType), bytes.NewReader(r.Result.Data))
	}
	if err == nil && r.Sent != nil {
		stored.sent, err = ledger.StoreOutput(ctx, reg.Blobs, r.Job, domain.CleanText(r.Sent.ContentType), bytes.NewReader(r.Sent.Data))
	}
	return stored, err
}

// Record writes an agent's reports into the ledger, in their order. Those about jobs of
// which it may not see the type, or that were never handed to it, are dropped.
func (reg Registry) Record(ctx context.Context, agent string, reports []Report, sees func(jobType string) bool) error {
	ids := make([]uuid.UUID, len(reports))
	for i := range reports {
		ids[i] = reports[i].Job
	}
	views, err := reg.open(ctx, ids)
	if err != nil {
		return err
	}
	return eachStream(ctx, views, reports, func(r Report) uuid.UUID { return r.Job }, func(ctx context.Context, view *ledger.JobsView, share []Report) error {
		var stored []report
		for i := range share {
			if !sees(view.Jobs[share[i].Job].Type) {
				continue
			}
			r, err := reg.storeOutputs(ctx, &share[i])
			if err != nil {
				return err
			}
			stored = append(stored, r)
		}
		return reg.record(ctx, agent, view, stored)
	})
}

func (reg Registry) record(ctx context.Context, agent string, view *ledger.JobsView, reports []report) error {
	actor := domain.Request{Actor: domain.AgentActor(agent)}
	unheld := map[*Report]bool{}
	_, err := write(ctx, reg.Log, view, reports, func(view *ledger.JobsView, r report) []domain.Event {
		job := view.Jobs[r.Job]
		unheld[r.Report] = job.Custody == nil || job.Custody.Agent != agent || job.Custody.HandedAt != r.HandedAt
		if unheld[r.Report] {
			return nil
		}
		// The job before it was taken back after the agent had run it, and the take-back has yet to get here.
		unheld[r.Report] = r.What == Started && !isHead(view, job)
		if unheld[r.Report] {
			return []domain.Event{job.TakeBack(actor, false)}
		}
		if fact := r.fact(job, actor.Actor); fact != nil {
			return []domain.Event{actor.Event(job.ID, fact)}
		}
		return nil
	})
	var late []report
	for _, r := range reports {
		if unheld[r.Report] && r.What != Returned {
			late = append(late, r)
		}
	}
	if err != nil || len(late) == 0 {
		return err
	}
	return reg.recordLate(ctx, agent, view, late)
}

// fact returns the report as the job's next event, or nil if the job has had it already.
func (r report) fact(job *domain.Job, node string) domain.Fact {
	running := job.State == domain.Running
	switch {
	case r.What == Started && !running && r.Attempt == job.Attempt+1:
		return &domain.JobStarted{Attempt: r.Attempt, Node: node, AgentTime: r.At.UTC(), Configuration: max(r.Configuration, 0)}
	case r.What == Returned && !running:
		return &domain.JobReturned{}
	case !running || r.Attempt != job.Attempt:
		return nil
	case r.What == Succeeded:
		return &domain.JobSucceeded{
			Attempt: r.Attempt, Result: r.result, Log: r.log, AgentTime: r.At.UTC(), Ignored: domain.CleanText(r.Ignored), Sent: r.sent,
		}
	case r.What == Failed:
		return &domain.JobFailed{
			Attempt: r.Attempt, Error: domain.CleanText(r.Error), Summary: domain.CleanText(r.Summary),
			RetryAt: r.RetryAt.UTC(), Cancelled: r.Cancelled, Unavailable: r.Unavailable, Abandoned: r.Abandoned,
			Log: r.log, AgentTime: r.At.UTC(), Sent: r.sent,
		}
	case r.What == Interrupted:
		return &domain.JobInterrupted{Attempt: r.Attempt, Cause: domain.AgentStopped, Log: r.log}
	}
	return nil
}

// recordLate keeps what the ledger had not heard when the jobs were taken back. Any
// other report about a job that the agent no longer holds is a repeat.
func (reg Registry) recordLate(ctx context.Context, agent string, view *ledger.JobsView, reports []report) error {
	since := reports[0].HandedAt
	for _, r := range reports {
		since = min(since, r.HandedAt)
	}
	type handOver struct {
		job uuid.UUID
		at  domain.Position
	}
	handed, taken := map[handOver]bool{}, map[handOver]*domain.JobTakenBack{}
	for commit, err := range ledger.Range(ctx, reg.Log, view.Stream, max(since, 1)-1, view.Through, ledger.StreamPage) {
		if err != nil {
			return err
		}
		for _, e := range commit.Events {
			switch fact := e.Fact.(type) {
			case *domain.JobHandedOver:
				handed[handOver{e.Job, commit.Position}] = fact.Agent == agent
			case *domain.JobTakenBack:
				taken[handOver{e.Job, fact.HandedAt}] = fact
			}
		}
	}
	var entries []ledger.Entry
	for _, r := range reports {
		back := taken[handOver{r.Job, r.HandedAt}]
		if back == nil || !handed[handOver{r.Job, r.HandedAt}] ||
			r.Attempt < back.Attempt || (r.Attempt == back.Attempt && (r.What == Started || !back.Running)) {
			continue
		}
		fact := &domain.JobReportedLate{
			Agent: agent, Attempt: r.Attempt, What: domain.CleanText(string(r.What)), At: r.At.UTC(),
			Error: domain.CleanText(r.Error), Summary: domain.CleanText(r.Summary), Log: r.log,
		}
		entries = append(entries, ledger.Entry{
			ID: uuid.New(), Stream: view.Stream, Kind: ledger.Submission,
			Events: []domain.Event{{Job: r.Job, Actor: domain.AgentActor(agent), Fact: fact}},
			Keys:   []ledger.Key{{Queue: view.Jobs[r.Job].Queues[0], Name: fmt.Sprint("late:", r.Job, r.HandedAt, r.Attempt, r.What == Started)}},
		})
	}
	_, err := reg.Log.Append(ctx, entries)
	return err
}

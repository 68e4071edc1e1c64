package site

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

// attempt runs a job once, as a node would, and says what to report.
func (s *Site) attempt(ctx context.Context, j *job, t wire.Type) agents.Report {
	call := attempt.Call{Type: j.Type, Timeout: t.Timeout, Record: new(attempt.Record)}
	payload, damage := s.payloadOf(j)
	span := tracing.StartAttempt(tracing.Attempt{Job: j.ID, Type: j.Type, Number: j.Attempt, Origin: payload.Origin, Trace: payload.Trace})
	var result *agents.Result
	process := func(ctx context.Context) error {
		if damage != nil {
			return damage
		}
		err := s.process(span.Context(ctx), j, t, &payload, call.Record)
		if err == nil {
			result, err = resultOf(call.Record)
		}
		return err
	}
	done := make(chan attempt.Outcome, 1)
	go call.Run(attempt.NewScope(ctx), process, func(o attempt.Outcome) { done <- o })
	outcome := <-done
	ending := domain.Ending{Ignored: call.Record.Ignored()}
	if outcome.Err != nil {
		ending = outcome.Failure(time.Now(), false)
	}
	span.EndAttempt(&ending)

	call.Record.SetResult("", nil)
	r := j.reportOf(outcome, t)
	if outcome.Err == nil {
		r.Result, r.Ignored = result, call.Record.Ignored()
	}
	r.Sent = sentOf(call.Record, r.Result)
	r.Log = call.Record.Log()
	return r
}

// sentOf returns what an attempt has sent, if that fits into a report beside its result.
func sentOf(record *attempt.Record, result *agents.Result) *agents.Result {
	sent := record.Sent()
	if sent == nil {
		return nil
	}
	room := agents.MaxResultBytes
	if result != nil {
		room -= len(result.Data)
	}
	if len(sent.Data) > room {
		fmt.Fprintf(record, "what the job sent is not kept: an agent keeps up to %d bytes of that and the result together\n", agents.MaxResultBytes)
		return nil
	}
	return &agents.Result{ContentType: sent.ContentType, Data: sent.Data}
}

// resultOf reads an attempt's result. One that is too large for a report does not undo the work, and is noted in the log.
func resultOf(record *attempt.Record) (*agents.Result, error) {
	contentType, reader := record.Result()
	if reader == nil {
		return nil, nil
	}
	var data []byte
	_, err := reader.Seek(0, io.SeekStart)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(reader, agents.MaxResultBytes+1))
	}
	if err != nil {
		return nil, fmt.Errorf("read the job's result: %w", err)
	}
	if len(data) > agents.MaxResultBytes {
		fmt.Fprintf(record, "the job's result is not kept: an agent keeps one of up to %d bytes\n", agents.MaxResultBytes)
		return nil, nil
	}
	return &agents.Result{ContentType: contentType, Data: data}, nil
}

func (s *Site) payloadOf(j *job) (payload wire.Payload, _ error) {
	err := s.spool.Look(func(tx spool.Tx) error { return spool.Get(tx, spool.Payloads, j.ID.String(), &payload) })
	if err != nil || sha256Hex(payload.Data) != payload.SHA256 {
		return payload, processors.Permanent(redact.Own(errors.Join(errors.New("the job's payload in the agent's spool is damaged"), err)))
	}
	return payload, nil
}

func (s *Site) process(ctx context.Context, j *job, t wire.Type, payload *wire.Payload, record *attempt.Record) error {
	processor, err := s.processor(j.Type, t, record)
	if err != nil {
		return processors.Permanent(redact.Own(err))
	}
	return processor.Process(ctx, attempt.Bind(&processors.Job{
		ID: j.ID, Type: j.Type, Queue: j.Queues[0], Queues: j.Queues, Attempt: j.Attempt - j.Uncounted, Fence: uint64(j.fence()),
		Repeated: j.Attempt > 1, Position: uint64(payload.Position),
		CreatedAt: payload.CreatedAt, CreatedBy: payload.CreatedBy, Attributes: payload.Attributes,
		MoreValues: payload.MoreValues, Truncated: payload.Truncated,
		Payload: processors.StoredPayload(domain.Content{Type: payload.ContentType, Format: payload.Format}, payload.Data),
	}, record))
}

// reportOf turns an attempt's outcome into its report.
func (j *job) reportOf(o attempt.Outcome, t wire.Type) agents.Report {
	if o.Err == nil {
		return j.report(agents.Succeeded)
	}
	r := j.report(agents.Failed)
	ending := o.Failure(r.At, false)
	r.Abandoned = o.Abandoned()
	switch {
	case errors.As(o.Cause, new(cancellation)):
		r.Error, r.Summary, r.Cancelled = o.Cause.Error(), o.Cause.Error(), true
	case errors.Is(o.Cause, errTakenBack):
		r.Error, r.Summary = o.Cause.Error(), o.Cause.Error()
	case ending.Interruption != "":
		r.What = agents.Interrupted
	default:
		r.Error, r.Summary = domain.CleanText(ending.Error), ending.Summary
		r.Unavailable, r.RetryAt = ending.Unavailable, j.retryAt(t, ending, r.At)
	}
	return r
}

// retryAt returns the time of the attempt after one that has just failed, or zero if there is none.
// An agent sends no probes, so each job backs off from an unavailable system by itself.
func (j *job) retryAt(t wire.Type, ending domain.Ending, now time.Time) time.Time {
	policy := domain.Policy{Backoff: t.Backoff, MaxBackoff: t.MaxBackoff}
	switch {
	case ending.Unavailable:
		return now.Add(max(ending.RetryAt.Sub(now), policy.Delay(j.ID, j.Outages+1)))
	case ending.Permanent || j.Failures+1 >= t.Attempts:
		return time.Time{}
	case !ending.RetryAt.IsZero():
		return ending.RetryAt
	}
	return now.Add(policy.Delay(j.ID, j.Failures+1))
}

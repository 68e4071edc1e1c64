package site

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/agent/internal/spool"
	"github.com/jobledger/jobledger/infra/agent/internal/wire"
	"github.com/jobledger/jobledger/internal/agents"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/processors"
)

// keepWorking starts whatever may start, until ctx ends.
func (s *Site) keepWorking(ctx context.Context) error {
	attempts, ctx := errgroup.WithContext(ctx)
	attempts.Go(func() error {
		for ctx.Err() == nil {
			wait, err := s.startDue(ctx, attempts)
			if err != nil {
				return fmt.Errorf("start jobs: %w", err)
			}
			select {
			case <-s.working:
			case <-time.After(wait):
			case <-ctx.Done():
			}
		}
		return nil
	})
	return attempts.Wait()
}

// startDue also returns the jobs that an operator has recalled. It gives how long it has nothing to do.
func (s *Site) startDue(ctx context.Context, attempts *errgroup.Group) (wait time.Duration, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	due, recalled, wait := s.due()
	if len(due)+len(recalled) == 0 {
		return wait, nil
	}
	defer wake(s.syncing)
	err = s.spool.Change(func(tx spool.Tx) (err error) {
		for _, j := range recalled {
			err = errors.Join(err, j.end(tx, j.report(agents.Returned)))
		}
		if tx.Size(spool.Reports).Bytes > s.opts.SpoolLimit {
			due = nil // their logs would have nowhere to go
		}
		for _, j := range due {
			err = errors.Join(err, j.start(tx))
		}
		return err
	})
	if err != nil {
		return 0, err
	}
	for _, j := range due {
		var running context.Context
		running, j.stop = context.WithCancelCause(ctx)
		held, jobType := *j, s.work.Types[j.Type]
		attempts.Go(func() error { return s.finish(j, s.attempt(running, &held, jobType)) })
	}
	return wait, nil
}

func (s *Site) due() (due, recalled []*job, wait time.Duration) {
	wait = time.Minute
	busy, byType, candidates := 0, map[string]int{}, jobs{}
	for id, j := range s.jobs {
		_, known := s.work.Types[j.Type]
		switch {
		case j.Started:
			busy++
			byType[j.Type]++
		case j.Over:
		case j.Recalled:
			recalled = append(recalled, j)
		case !j.Ready || !j.Fetched || j.Paused || !known:
		case time.Now().Before(j.RetryAt):
			wait = min(wait, time.Until(j.RetryAt))
		default:
			candidates[id] = j
		}
	}
	for _, j := range candidates.inOrder() {
		if busy < s.opts.Concurrency && byType[j.Type] < cmp.Or(s.work.Types[j.Type].Concurrency, s.opts.Concurrency) {
			due, busy = append(due, j), busy+1
			byType[j.Type]++
		}
	}
	return due, recalled, wait
}

// attempt runs a job once, and says what to report.
func (s *Site) attempt(stoppable context.Context, j *job, t wire.Type) agents.Report {
	ctx, cancel := context.WithTimeout(stoppable, t.Timeout)
	defer cancel()
	record := new(attempt.Record)
	err := s.process(ctx, j, t, record)
	if _, result := record.Result(); result != nil && err == nil {
		fmt.Fprintln(record, "the job's result is not kept, since an agent ran it")
	}
	record.SetResult("", nil)
	r := j.report(agents.Succeeded)
	if r.Log = record.Log(); err == nil {
		return r
	}
	r.What = agents.Failed
	r.Error, r.Summary = record.Failure(j.Type, err)
	switch cause := context.Cause(stoppable); {
	case errors.As(cause, new(cancellation)):
		r.Error, r.Summary, r.Cancelled = cause.Error(), cause.Error(), true
	case errors.Is(cause, errTakenBack):
		r.Error, r.Summary = cause.Error(), cause.Error()
	case cause != nil:
		r.What, r.Error, r.Summary = agents.Interrupted, "", ""
	case ctx.Err() != nil: // as on a node, what a processor makes of its own timeout does not count
		r.Error, r.Summary = record.TimedOut(j.Type, t.Timeout, err)
		r.RetryAt = j.retryAt(t, &attempt.Verdict{}, r.At)
	default:
		verdict, given := errors.AsType[*attempt.Verdict](err)
		if !given {
			verdict = &attempt.Verdict{}
		}
		r.Unavailable, r.RetryAt = verdict.Unavailable, j.retryAt(t, verdict, r.At)
	}
	r.Error = domain.CleanText(r.Error)
	return r
}

// retryAt gives the time of the attempt after one that has just failed, or zero if there is none.
func (j *job) retryAt(t wire.Type, verdict *attempt.Verdict, now time.Time) time.Time {
	policy := domain.Policy{Backoff: t.Backoff, MaxBackoff: t.MaxBackoff}
	switch {
	case verdict.Unavailable:
		return now.Add(max(verdict.After, policy.Delay(j.ID, j.Outages+1)))
	case verdict.Permanent || j.Failures+1 >= t.Attempts:
		return time.Time{}
	case !verdict.At.IsZero():
		// By way of a duration, which keeps any time within what the spool's JSON can hold.
		return now.Add(max(verdict.At.Sub(now), 0))
	}
	return now.Add(policy.Delay(j.ID, j.Failures+1))
}

func (s *Site) process(ctx context.Context, j *job, t wire.Type, record *attempt.Record) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = attempt.Panicked(j.Type, cause)
		}
	}()
	var payload wire.Payload
	err = s.spool.Look(func(tx spool.Tx) (err error) {
		_, err = spool.Get(tx, spool.Payloads, j.ID.String(), &payload)
		return err
	})
	if err != nil || sha256Hex(payload.Data) != payload.SHA256 {
		return processors.Permanent(errors.Join(errors.New("the job's payload in the agent's spool is damaged"), err))
	}
	processor, err := s.processor(j.Type, t, record)
	if err != nil {
		return processors.Permanent(err)
	}
	return processor.Process(ctx, attempt.Bind(&processors.Job{
		ID: j.ID, Type: j.Type, Queue: j.Queues[0], Queues: j.Queues, Attempt: j.Attempt - j.Uncounted, Fence: uint64(j.fence()),
		CreatedAt: payload.CreatedAt, CreatedBy: payload.CreatedBy, Attributes: payload.Attributes,
		Payload: processors.Payload{ContentType: payload.ContentType, Data: payload.Data},
	}, record))
}

func (s *Site) finish(j *job, r agents.Report) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer wake(s.working)
	defer wake(s.syncing)
	if j.stop(nil); j.lost {
		s.work.Digest = "" // so that the next list is taken in, and the job forgotten
		r.RetryAt = time.Time{}
	}
	return s.spool.Change(func(tx spool.Tx) error {
		if err := j.end(tx, r); err != nil || !j.Succeeded || j.lost {
			return err
		}
		return s.jobs.release(tx, j)
	})
}

package runner

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
)

// checkFollowUpTypes keeps a job from doing work whose follow-ups it could not hand on.
func (r *Runner) checkFollowUpTypes(ctx context.Context, names []string) error {
	for _, name := range names {
		if err := r.FollowUps.CheckFollowUpType(ctx, name); err != nil {
			return err
		}
	}
	return nil
}

// allowFollowUps lets an attempt ask for follow-ups.
func (r *Runner) allowFollowUps(t *task, record *attempt.Record, parent followup.Parent) {
	parent.Trace = t.span.Trace()
	draft := &followup.Draft{Parent: parent, CreatedAt: t.Job.Position, PayloadAt: t.Job.PayloadAt()}
	record.FollowUps = draft
	record.FollowUp = func(ctx context.Context, jobType string, payload attempt.Payload, queues []string) error {
		if slices.ContainsFunc(draft.Parent.Created.AlreadyMade, func(made domain.MadeFollowUp) bool { return made.Type == jobType }) {
			return nil
		}
		next := processors.FollowUp{Type: jobType, Payload: processors.Payload(payload), Queues: queues}
		jobs, err := r.FollowUps.CheckFollowUp(ctx, t.Job.Queues[0], next)
		if err != nil {
			return err
		}
		if err := draft.Add(jobs); err != nil {
			return processors.Permanent(redact.Own(err))
		}
		return nil
	}
}

// callThen calls a type's Then for a job that its processor has done. Another attempt would
// do that work again, so a failure is final, unless it says that its cause will pass.
func callThen(ctx context.Context, then func(context.Context, *processors.Job) error, job *processors.Job, record *attempt.Record) (err error) {
	if record.Ignored() != "" {
		return nil
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = redact.WithSummary(fmt.Errorf("panic: %v", cause), fmt.Sprintf("the Then of %s panicked", job.Type))
			fmt.Fprintf(record, "%v\n\n%s\n", err, debug.Stack())
		}
		if verdict, ok := errors.AsType[*attempt.Verdict](err); err != nil && (!ok || !verdict.Unavailable) {
			err = processors.Permanent(err)
		}
	}()
	err = then(ctx, job)
	if err != nil && redact.Summary(err) == "" {
		err = redact.WithSummary(err, fmt.Sprintf("the follow-ups of %s could not be worked out", job.Type))
	}
	return err
}

// storeFollowUps gives an attempt's follow-ups their ids, and stores what is needed to create them. The parent holds their blobs.
func (r *Runner) storeFollowUps(t *task, draft *followup.Draft) (*domain.FollowUps, error) {
	closed, err := draft.Close()
	if err != nil || closed.Count == 0 {
		return nil, err
	}
	for hash, data := range closed.Blobs {
		err := retry.Do(r.alive, r.Logger, "store a follow-up's payload", func() error {
			return r.Blobs.Put(r.alive, hash, bytes.NewReader(data), []uuid.UUID{t.Job.ID})
		})
		if err != nil {
			return nil, err
		}
	}
	list, err := r.store(t, "application/json", bytes.NewReader(closed.List))
	if err != nil {
		return nil, err
	}
	return &domain.FollowUps{First: uuid.Must(uuid.NewV7()), Count: closed.Count, List: *list}, nil
}

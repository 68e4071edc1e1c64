package commands

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
)

const (
	maxResubmitted = 10_000
	maxWarnings    = 100
)

// Resubmit appends a copy of each finished job to its queues, in the originals' order and
// with their latest payloads. A copy stays in its original's flow, and makes its follow-ups anew.
//
// A copy runs after the messages that came later, and would undo them. So a job is refused if a later one of
// its type and queue has run or will run, unless that is copied too. See Order.WithLater, Order.AllowStale and Order.Changed.
func (c *Commands) Resubmit(ctx context.Context, order Order) (Outcome, error) {
	var outcome Outcome
	if !order.DryRun && strings.TrimSpace(order.Reason) == "" {
		return outcome, refuse(Invalid, "resubmitting needs a reason, which auditors will read")
	}
	choose := c.finishedJobs
	if order.Changed {
		choose = c.changedJobs
		if order.IDs == nil && len(order.Filter.States) == 0 { // the change is what narrows it down
			order.Filter.States = ChangeableStates()
		}
	}
	if err := order.check(); err != nil {
		return outcome, err
	}
	jobs, err := choose(ctx, order.Selection, &outcome)
	if err != nil {
		return outcome, err
	}
	decision := resubmission{Commands: c, order: order, outcome: &outcome, messages: c.newMessages()}
	planned, err := decision.plan(ctx, jobs)
	if err != nil {
		return outcome, err
	}
	writes := decision.writes(planned)
	if order.DryRun {
		outcome.Changed = int64(len(planned))
		for _, job := range planned {
			outcome.addSelected(job.ID)
			outcome.Jobs = append(outcome.Jobs, Resubmitted{ID: job.ID, Type: job.Type, Queue: job.Queues[0], Later: job.later})
		}
		return outcome, nil
	}
	for _, ids := range writes {
		if err := c.submitCopies(ctx, order, ids, decision.made, &outcome); err != nil {
			return outcome, err
		}
	}
	return outcome, nil
}

// finishedJobs returns the selected jobs that can be resubmitted, oldest first, and refuses the others.
func (c *Commands) finishedJobs(ctx context.Context, selection domain.Selection, outcome *Outcome) (finished []domain.Job, _ error) {
	byFilter := len(selection.IDs) == 0
	if byFilter && len(selection.Filter.States) == 0 {
		selection.Filter.States = []domain.State{domain.Succeeded, domain.Archived}
	}
	if err := c.warnOfFilter(ctx, selection.Filter, outcome); err != nil {
		return nil, err
	}
	unknown, err := c.nominate(ctx, selection, func(jobs []domain.Job, _ domain.Position) error {
		for _, job := range jobs {
			switch {
			case byFilter && intake.IsReserved(job.Type) && selection.Filter.Type == "":
			case slices.ContainsFunc(job.Queues, intake.IsReserved):
				outcome.refuse(job.ID.String(), fmt.Errorf("job %s is a run of a schedule or of housekeeping. Run that now instead", job.ID))
			case !job.State.Finished():
				outcome.refuse(job.ID.String(), fmt.Errorf("job %s is %s; only SUCCEEDED or ARCHIVED jobs can be resubmitted", job.ID, job.State))
			default:
				finished = append(finished, job)
			}
		}
		if len(finished) > maxResubmitted {
			return refuse(TooLarge, "the filter matches more than the limit of %d jobs. Narrow it by their creation time, and begin with the oldest", maxResubmitted)
		}
		return nil
	})
	outcome.refuseUnknown(unknown)
	slices.Reverse(finished)
	return finished, err
}

func (c *Commands) submitCopies(ctx context.Context, order Order, ids []uuid.UUID, made map[uuid.UUID][]domain.MadeFollowUp, outcome *Outcome) error {
	originals, err := c.originals(ctx, ids)
	if err != nil {
		return err
	}
	var copies []intake.Submission
	for _, o := range originals {
		copied, _, err := c.copyOf(ctx, o)
		if refusal, ok := errors.AsType[*Error](err); ok {
			outcome.refuse(o.ID.String(), fmt.Errorf("job %s: %w", o.ID, refusal))
			continue
		}
		if err != nil {
			return err
		}
		copied.AlreadyMade = made[o.ID]
		copies = append(copies, copied)
	}
	if len(copies) > 0 {
		receipt, err := submitter{c}.Submit(ctx, order.Request, copies)
		if err != nil {
			return err
		}
		outcome.Position = receipt.Position
		for _, job := range receipt.Jobs {
			outcome.Copies = append(outcome.Copies, job.ID)
		}
	}
	outcome.Changed += int64(len(copies))
	return nil
}

// copyOf refuses what Submit would, so that one job cannot keep the others back. It also returns the copy's queues.
func (c *Commands) copyOf(ctx context.Context, o original) (copied intake.Submission, queues []string, _ error) {
	jobType, err := c.jobType(ctx, o.Type)
	if err != nil {
		return copied, nil, err
	}
	if err := c.deps.CheckSize(o.content.Size); err != nil {
		return copied, nil, &Error{TooLarge, err}
	}
	payload, err := o.payload(ctx)
	if err != nil {
		return copied, nil, err
	}
	part, err := intake.Single(jobType, payload)
	if err != nil {
		return copied, nil, &Error{Invalid, err}
	}
	// What the type extracts now wins over what is inherited, since its attributes may have been configured anew.
	inherited := *o.created
	inherited.SetIndex(o.Index)
	copied = intake.Submission{Type: o.Type, Payload: payload, Queues: o.Queues, Source: o.Source, Inherited: &inherited, CopyOf: o.ID}
	created, err := creation(&copied, o.ID, part)
	if err != nil {
		return copied, nil, &Error{Invalid, err}
	}
	return copied, created.Queues, nil
}

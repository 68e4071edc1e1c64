package commands

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/intake"
	"github.com/jobledger/jobledger/internal/readmodel"
	"github.com/jobledger/jobledger/internal/reserved"
)

const (
	maxResubmitted = 10_000
	maxWarnings    = 100
	// Copies are written once there are this many, or their payloads are this large.
	copiesPerWrite = 500
	bytesPerWrite  = 32 << 20
)

// Resubmit appends a copy of each finished job to its queues, in the originals' order and
// with their latest payloads. It warns of queues in which a copy will run after later messages.
func (c *Commands) Resubmit(ctx context.Context, order Order) (Outcome, error) {
	var outcome Outcome
	if !order.DryRun && strings.TrimSpace(order.Reason) == "" {
		return outcome, refuse(Invalid, "resubmitting needs a reason, which auditors will read")
	}
	if err := order.check(); err != nil {
		return outcome, err
	}
	jobs, err := c.finishedJobs(ctx, order.Selection, &outcome)
	if err != nil {
		return outcome, err
	}
	if outcome.Warnings, err = c.overtaken(ctx, jobs); err != nil {
		return outcome, err
	}
	for len(jobs) > 0 {
		var ids []uuid.UUID
		for size := int64(0); len(jobs) > 0 && len(ids) < copiesPerWrite && size < bytesPerWrite; jobs = jobs[1:] {
			ids, size = append(ids, jobs[0].ID), size+jobs[0].PayloadSize
		}
		if err := c.submitCopies(ctx, order, ids, &outcome); err != nil {
			return outcome, err
		}
	}
	return outcome, nil
}

// finishedJobs gives the selected jobs that can be resubmitted, oldest first, and refuses the others.
func (c *Commands) finishedJobs(ctx context.Context, selection domain.Selection, outcome *Outcome) (finished []domain.Job, _ error) {
	byFilter := len(selection.IDs) == 0
	if byFilter && len(selection.Filter.States) == 0 {
		selection.Filter.States = []domain.State{domain.Succeeded, domain.Archived}
	}
	unknown, err := c.nominate(ctx, selection, func(jobs []domain.Job, _ domain.Position) error {
		for _, job := range jobs {
			switch {
			case byFilter && reserved.Is(job.Type) && selection.Filter.Type == "":
			case slices.ContainsFunc(job.Queues, reserved.Is):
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
	for _, id := range unknown {
		outcome.refuse(id.String(), fmt.Errorf("there is no job %s", id))
	}
	slices.Reverse(finished)
	return finished, err
}

func (c *Commands) submitCopies(ctx context.Context, order Order, ids []uuid.UUID, outcome *Outcome) error {
	originals, err := c.originals(ctx, ids)
	if err != nil {
		return err
	}
	var copies []intake.Submission
	for _, o := range originals {
		copied, err := c.copyOf(ctx, o)
		if refusal, ok := errors.AsType[*Error](err); ok {
			outcome.refuse(o.ID.String(), fmt.Errorf("job %s: %w", o.ID, refusal))
			continue
		}
		if err != nil {
			return err
		}
		copies = append(copies, copied)
	}
	if len(copies) > 0 && !order.DryRun {
		receipt, err := submitter{c}.Submit(ctx, order.Request, copies)
		if err != nil {
			return err
		}
		outcome.Position = receipt.Position
	}
	outcome.Changed += int64(len(copies))
	return nil
}

// copyOf refuses what Submit would, so that one job cannot keep the others back.
func (c *Commands) copyOf(ctx context.Context, o original) (copied intake.Submission, _ error) {
	jobType, err := c.jobType(ctx, o.Type)
	if err != nil {
		return copied, err
	}
	if err := c.on.CheckSize(o.content.Size); err != nil {
		return copied, &Error{TooLarge, err}
	}
	payload, err := o.payload(ctx)
	if err != nil {
		return copied, err
	}
	part, err := intake.Single(jobType, payload)
	if err != nil {
		return copied, &Error{Invalid, err}
	}
	// What the type extracts now wins, since the payload may have been edited.
	attributes := maps.Clone(o.Attributes)
	maps.DeleteFunc(attributes, func(name, _ string) bool { return part.Attributes[name] != "" })
	copied = intake.Submission{Type: o.Type, Payload: payload, Queues: o.Queues, Source: o.Source, Attributes: attributes, CopyOf: o.ID}
	if _, err := creation(&copied, o.ID, part); err != nil {
		return copied, &Error{Invalid, err}
	}
	return copied, nil
}

// overtaken words a warning for each queue that holds a later job which is not being copied too.
func (c *Commands) overtaken(ctx context.Context, jobs []domain.Job) (warnings []string, _ error) {
	copied, perQueue := make(map[uuid.UUID]bool, len(jobs)), map[string]int{}
	for _, job := range jobs {
		copied[job.ID] = true
		for _, queue := range job.Queues {
			perQueue[queue]++
		}
	}
	for _, oldest := range jobs {
		for _, queue := range oldest.Queues {
			count, unseen := perQueue[queue]
			if !unseen {
				continue
			}
			delete(perQueue, queue)
			state, err := c.laterJob(ctx, queue, oldest.Position, copied, count)
			switch {
			case err != nil:
				return nil, err
			case state == "":
			case len(warnings) == maxWarnings:
				return append(warnings, "further queues have later messages too"), nil
			case state == domain.Succeeded:
				warnings = append(warnings, fmt.Sprintf("in queue %q, messages later than job %s have already been applied; its copy runs after them and may undo them", queue, oldest.ID))
			default:
				warnings = append(warnings, fmt.Sprintf("in queue %q, messages later than job %s have yet to be applied; its copy runs after them and may undo them", queue, oldest.ID))
			}
		}
	}
	return warnings, nil
}

// laterJob gives the state of a job after a position that is none of the queue's count copied
// ones and was not given up, preferring one that has succeeded. It is empty if there is none.
func (c *Commands) laterJob(ctx context.Context, queue string, after domain.Position, copied map[uuid.UUID]bool, count int) (state domain.State, _ error) {
	paging := readmodel.Paging{First: min(count+readmodel.DefaultPage, readmodel.MaxPage)}
	for {
		page, err := c.on.Reads.Jobs(ctx, domain.JobFilter{Queue: queue}, paging)
		if err != nil {
			return "", err
		}
		for _, job := range page.Items {
			switch {
			case job.Position <= after:
				return state, nil
			case copied[job.ID] || job.State == domain.Archived:
			case job.State == domain.Succeeded:
				return job.State, nil
			default:
				state = job.State
			}
		}
		if !page.More {
			return state, nil
		}
		paging = readmodel.Paging{First: readmodel.MaxPage, After: page.End}
	}
}

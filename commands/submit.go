package commands

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
)

// NewIntake returns the verbs for Jobledger's own channels, schedules and housekeeping. A program calls jobledger.Client.Submit.
func NewIntake(deps *intake.Dependencies) intake.Port { return submitter{New(deps)} }

// submitter is a type of its own so that its methods are no part of the users' API.
type submitter struct{ *Commands }

func (c submitter) Submit(ctx context.Context, r domain.Request, submissions []intake.Submission) (intake.Receipt, error) {
	ctx, span := c.startSend(ctx, submissions)
	receipt, err := c.submit(ctx, r, submissions)
	endSend(span, receipt.Jobs, err)
	return receipt, err
}

func (c *Commands) submit(ctx context.Context, r domain.Request, submissions []intake.Submission) (intake.Receipt, error) {
	d, release, err := c.checkedDraft(ctx, r, submissions)
	if err != nil {
		return intake.Receipt{}, err
	}
	defer release()
	return c.submitDraft(ctx, d)
}

// checkedDraft is draftWithinMemory with all that takes a look at the ledger.
func (c *Commands) checkedDraft(ctx context.Context, r domain.Request, submissions []intake.Submission) (_ *draft, release func(), _ error) {
	d, release, err := c.draftWithinMemory(ctx, r, submissions)
	if err != nil {
		return nil, nil, err
	}
	err = c.checkDependencies(ctx, submissions)
	if err == nil {
		err = c.addFormerKeys(ctx, d)
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	return d, release, nil
}

func (c *Commands) submitDraft(ctx context.Context, d *draft) (intake.Receipt, error) {
	if err := c.admit(ctx, d); err != nil {
		return intake.Receipt{}, err
	}
	receipts, err := c.write(ctx, d)
	if reused, ok := errors.AsType[*ledger.KeyReusedError](err); ok {
		err = c.giveUp(ctx, d, reused)
	}
	if err != nil {
		return intake.Receipt{}, err
	}
	return d.receipt(receipts), nil
}

// receipt answers a draft that has been written. A duplicate is given as the job that exists.
func (d *draft) receipt(receipts []ledger.Receipt) intake.Receipt {
	receipt := intake.Receipt{Jobs: d.jobs}
	for i, got := range receipts {
		receipt.Position = max(receipt.Position, got.Position)
		if got.DuplicateOf == uuid.Nil {
			continue
		}
		job := &receipt.Jobs[i]
		job.ID, job.Duplicate = got.DuplicateOf, true
		if _, alone := slices.BinarySearch(d.alone, i); alone {
			job.Queue = job.ID.String()
		}
		job.Queue = cmp.Or(d.formerQueues[job.ID], job.Queue)
	}
	return receipt
}

func (c *Commands) draft(ctx context.Context, r domain.Request, submissions []intake.Submission) (*draft, error) {
	if err := CheckRequest(r); err != nil {
		return nil, err
	}
	if len(submissions) == 0 {
		return nil, refuse(Invalid, "there is nothing to submit")
	}
	d := &draft{request: r, trace: tracing.Of(ctx)}
	for i := range submissions {
		if err := c.prepare(ctx, d, i, &submissions[i]); err != nil {
			return nil, numbered(err, i, len(submissions))
		}
	}
	d.parts = nil // which the write does not need
	return d, nil
}

// numbered says which of several submissions a refusal is about.
func numbered(err error, index, of int) error {
	if refusal, ok := errors.AsType[*Error](err); ok && of > 1 {
		return &Error{refusal.Code, fmt.Errorf("job %d of %d: %w", index+1, of, refusal.Err)}
	}
	return err
}

func (c *Commands) prepare(ctx context.Context, d *draft, input int, s *intake.Submission) error {
	if err := cmp.Or(checkReserved(ctx, "job type", s.Type), checkReserved(ctx, "idempotency key", s.Key),
		checkReserved(ctx, "queue", s.Queues...), checkReserved(ctx, "queue", s.DefaultQueue)); err != nil {
		return err
	}
	jobType, err := c.jobType(ctx, s.Type)
	if err != nil {
		return err
	}
	if err := c.deps.CheckSize(int64(len(s.Payload.Data))); err != nil {
		return &Error{TooLarge, err}
	}
	if err := checkSubmission(s); err != nil {
		return &Error{Invalid, err}
	}
	parts, unreadable := intake.Split(jobType, s.Payload)
	if unreadable != nil {
		if parts, err = c.formerDuplicate(ctx, jobType, s); err != nil {
			return err
		}
		if parts == nil {
			return &Error{Invalid, unreadable}
		}
	}
	for i := range parts {
		if err := checkReserved(ctx, "queue", parts[i].Queue); err != nil {
			return err
		}
	}
	if err := d.add(input, jobType, s, parts); err != nil {
		return err
	}
	d.noteRule(jobType)
	c.noteFormerKeys(d, jobType, s)
	return nil
}

func (c *Commands) jobType(ctx context.Context, name string) (processors.Type, error) {
	jobType, known := c.deps.Catalog.Type(name)
	if known {
		return jobType, nil
	}
	elsewhere, err := c.deps.Catalog.Elsewhere(ctx, name)
	switch {
	case err != nil:
		return jobType, err
	case elsewhere:
		return jobType, refuse(Unavailable, "only other nodes know the job type %q. Try again, or give this one the same job types", name)
	}
	return jobType, &Error{NotFound, intake.UnknownType(c.deps.Catalog, name)}
}

func (c *Commands) checkDependencies(ctx context.Context, submissions []intake.Submission) error {
	var ids []uuid.UUID
	earlier := map[uuid.UUID]bool{}
	for i := range submissions {
		for _, id := range submissions[i].DependsOn {
			if !earlier[id] {
				ids = append(ids, id)
			}
		}
		if id := submissions[i].ID; id != uuid.Nil {
			earlier[id] = true
		}
	}
	if len(ids) == 0 {
		return nil
	}
	unknown, err := c.unknownJobs(ctx, ids)
	if err == nil && len(unknown) > 0 {
		err = refuse(Invalid, "depends_on names the job %s, which does not exist. Submit it first", unknown[0])
	}
	return err
}

func (c submitter) DryRun(ctx context.Context, r domain.Request, submissions []intake.Submission) ([]intake.Submitted, error) {
	d, release, err := c.draftWithinMemory(ctx, r, submissions)
	if err != nil {
		return nil, err
	}
	defer release()
	return d.jobs, nil
}

// checkReserved refuses Jobledger's own names to everybody else. What is their kind, such as "queue".
func checkReserved(ctx context.Context, what string, names ...string) error {
	for _, name := range names {
		if intake.IsReserved(name) && !intake.MayUseReserved(ctx) {
			return refuse(Invalid, "the %s %.100q begins with %q, which is kept for Jobledger's own housekeeping and schedules", what, name, intake.ReservedPrefix)
		}
	}
	return nil
}

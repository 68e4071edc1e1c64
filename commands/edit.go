package commands

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// Edit is an operator's correction of a job's payload.
type Edit struct {
	domain.Request
	Job uuid.UUID
	// Payload replaces the present one. Without a content type it keeps the present one,
	// whose charset gives way if the text has been saved as UTF-8.
	Payload processors.Payload
	// ExpectedVersion, unless it is zero, refuses the edit if another has come first. The submitted payload is version 1.
	ExpectedVersion int
}

// Edit gives a FAILED or BLACKLISTED job a new payload with its attributes, and keeps the earlier ones.
// The job stays as it is until it is restarted. A payload that its type cannot read, or that
// belongs in another queue, is refused in the outcome.
func (c *Commands) Edit(ctx context.Context, edit Edit) (outcome Outcome, err error) {
	if err := c.checkEdit(edit); err != nil {
		return outcome, err
	}
	var found *nominees
	_, err = c.nominate(ctx, domain.Selection{IDs: []uuid.UUID{edit.Job}}, func(jobs []domain.Job, asOf domain.Position) error {
		if len(jobs) > 0 {
			found = byStream(jobs, asOf)[0]
		}
		return nil
	})
	switch {
	case err != nil:
	case found == nil:
		err = refuse(Invalid, "there is no job %s", edit.Job)
	default:
		outcome.Position, err = c.replacePayload(ctx, edit, found)
	}
	if isCode(err, Invalid) {
		outcome.refuse(edit.Job.String(), err)
		return outcome, nil
	}
	if err == nil {
		outcome.Changed = 1
	}
	return outcome, err
}

func (c *Commands) checkEdit(edit Edit) error {
	if strings.TrimSpace(edit.Reason) == "" {
		return refuse(Invalid, "an edit needs a reason, which auditors will read")
	}
	if edit.ExpectedVersion < 0 {
		return refuse(Invalid, "the expected version is %d; versions count from 1", edit.ExpectedVersion)
	}
	if err := c.deps.CheckSize(int64(len(edit.Payload.Data))); err != nil {
		return &Error{TooLarge, err}
	}
	if err := checkSubmission(&intake.Submission{Payload: edit.Payload}); err != nil {
		return &Error{Invalid, err}
	}
	return CheckRequest(edit.Request)
}

func (e Edit) appliesTo(job *domain.Job) error {
	if job.State != domain.Failed && job.State != domain.Blacklisted {
		next := "Wait until it fails, or archive it and submit the corrected message anew"
		switch {
		case job.State == domain.Running:
			next = "Wait for the attempt to end, or cancel it"
		case job.State.Finished():
			next = "Submit the corrected message anew"
		}
		return refuse(Invalid, "job %s is %s; only FAILED or BLACKLISTED jobs can be edited. %s", job.ID, job.State, next)
	}
	if version := job.Edits + 1; e.ExpectedVersion != 0 && e.ExpectedVersion != version {
		return refuse(Invalid, "the payload of job %s is at version %d, not %d. Read it again, and edit that", job.ID, version, e.ExpectedVersion)
	}
	return nil
}

func (c *Commands) replacePayload(ctx context.Context, edit Edit, found *nominees) (domain.Position, error) {
	job := &found.jobs[0]
	if err := cmp.Or(checkReserved(ctx, "job type", job.Type), edit.appliesTo(job)); err != nil {
		return 0, err
	}
	present, err := c.originals(ctx, []uuid.UUID{job.ID})
	if err != nil {
		return 0, err
	}
	payload, err := c.readEdit(ctx, present[0], edit.Payload)
	if err != nil {
		return 0, err
	}
	index, err := c.newIndexer().afterEdit(ctx, present[0], payload)
	if err != nil {
		return 0, err
	}
	content, inline := ledger.DescribePayload(payload.ContentType, payload.Data), payload.Data
	if content.In == domain.InBlob {
		if err := c.deps.Blobs.Put(ctx, content.SHA256, bytes.NewReader(payload.Data), []uuid.UUID{job.ID}); err != nil {
			return 0, err
		}
		inline = nil
	}
	return ledger.Update(ctx, c.deps.Log, found, func() (ledger.Entry, error) {
		event := edit.Event(job.ID, &domain.JobEdited{Version: job.Edits + 2, Payload: content, Index: &index})
		return ledger.Entry{Stream: found.stream, After: found.asOf, Events: []domain.Event{event}, Payload: inline}, edit.appliesTo(job)
	})
}

// readEdit has the job's type read a new payload, and gives it as the processor is to get it.
func (c *Commands) readEdit(ctx context.Context, job original, payload processors.Payload) (none processors.Payload, _ error) {
	jobType, err := c.jobType(ctx, job.Type)
	if err != nil {
		return none, err
	}
	if payload.ContentType == "" {
		payload.ContentType = charset.ReplacementType(job.content.Type, payload.Data)
	}
	part, err := intake.Single(jobType, payload)
	if err != nil {
		return none, &Error{Invalid, fmt.Errorf("the job type %s cannot read the new payload: %w", job.Type, err)}
	}
	_, splits := jobType.Processor.(processors.Splitter)
	if part.Queue == job.Queues[0] || part.Queue == "" && !splits {
		return part.Payload, nil
	}
	// The type's rule may have changed since the job came, so the present payload is read by today's too.
	before, err := job.payload(ctx)
	if err != nil {
		return none, err
	}
	var was string
	if present, err := intake.Single(jobType, before); err == nil {
		was = present.Queue
	}
	const advice = "An edit cannot move a job: archive it, and submit the message anew"
	switch part.Queue {
	case was:
		return part.Payload, nil
	case "":
		return none, refuse(Invalid, "the new payload names no queue, and the present one names %q. %s", was, advice)
	}
	return none, refuse(Invalid, "the new payload belongs in the queue %q, and job %s stands in %q. %s", part.Queue, job.ID, job.Queues[0], advice)
}

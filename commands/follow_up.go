package commands

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/followup"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/processors"
)

func (c submitter) CheckFollowUp(ctx context.Context, parentQueue string, next processors.FollowUp) ([]followup.Checked, error) {
	jobs, err := c.followUps(ctx, parentQueue, next)
	if err != nil {
		return nil, c.verdict(next.Type, err)
	}
	return jobs, nil
}

func (c submitter) CheckFollowUpType(ctx context.Context, name string) error {
	jobType, err := c.jobType(ctx, name)
	if err == nil && intake.HasQueueRule(jobType) {
		err = c.admit(ctx, &draft{queueRules: []processors.Type{jobType}})
	}
	if err != nil {
		return c.verdict(name, err)
	}
	return nil
}

// verdict says what the refusal of a follow-up means for its parent.
func (c submitter) verdict(jobType string, err error) error {
	words := "a follow-up is refused"
	if _, known := c.deps.Catalog.Type(jobType); known { // any other name may come from a payload
		words = fmt.Sprintf("a follow-up of type %s is refused", jobType)
	}
	err = redact.Prefix(words, err)
	if IsFinal(err) {
		return processors.Permanent(err)
	}
	return processors.Unavailable(err, 0)
}

// followUps checks a follow-up as prepare checks a submission. It makes no keys, so it finds no duplicates.
func (c *Commands) followUps(ctx context.Context, parentQueue string, next processors.FollowUp) ([]followup.Checked, error) {
	if err := cmp.Or(checkReserved(ctx, "job type", next.Type), checkReserved(ctx, "queue", next.Queues...)); err != nil {
		return nil, err
	}
	jobType, err := c.jobType(ctx, next.Type)
	if err != nil {
		return nil, err
	}
	if err := c.deps.CheckSize(int64(len(next.Payload.Data))); err != nil {
		return nil, &Error{TooLarge, redact.Own(err)}
	}
	s := &intake.Submission{Type: next.Type, Payload: next.Payload, Queues: next.Queues, DefaultQueue: domain.FollowUpQueue(next.Type, parentQueue)}
	if err := checkSubmission(s); err != nil {
		return nil, &Error{Invalid, err}
	}
	parts, err := intake.Split(jobType, next.Payload)
	if err != nil {
		return nil, &Error{Invalid, err}
	}
	jobs := make([]followup.Checked, len(parts))
	for i, part := range parts {
		if jobs[i], err = followUp(ctx, s, part); err != nil {
			return nil, err
		}
		jobs[i].Priority = jobType.Priority
		if !bytes.Equal(part.Payload.Data, next.Payload.Data) {
			jobs[i].FromPacket = fromPacket(jobType, part)
		}
	}
	d := draft{parts: parts}
	d.noteRule(jobType)
	return jobs, c.admit(ctx, &d)
}

// fromPacket names the attributes that a part has in its packet, and not by itself.
func fromPacket(t processors.Type, part processors.Part) (names []string) {
	if _, splits := t.Processor.(processors.Splitter); !splits || len(part.Attributes) == 0 {
		return nil
	}
	t.Queue = nil
	alone, _ := intake.Single(t, part.Payload) // one that cannot be read by itself has them all from the packet
	for name, value := range part.Attributes {
		if value != alone.Attributes[name] || !slices.Equal(part.MoreValues[name], alone.MoreValues[name]) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func followUp(ctx context.Context, s *intake.Submission, part processors.Part) (followup.Checked, error) {
	if err := checkReserved(ctx, "queue", part.Queue); err != nil {
		return followup.Checked{}, err
	}
	own, err := creation(s, uuid.Nil, part)
	if err != nil {
		return followup.Checked{}, &Error{Invalid, err}
	}
	payload := ledger.DescribePayload(part.Payload.ContentType, part.Payload.Data)
	if part.Payload.Format1 {
		payload.Format = 0
	}
	return followup.Checked{Data: part.Payload.Data, Job: followup.Job{
		Type: s.Type, Queues: own.Queues, Payload: &payload, Attributes: own.Attributes, MoreValues: own.MoreValues, Truncated: own.Truncated,
	}}, nil
}

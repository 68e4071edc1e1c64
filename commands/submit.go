package commands

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// Submission is one message to be made into a job, or into several if it is a packet.
type Submission struct {
	Type    string
	Payload processors.Payload
	// Queues come after the one that the job type works out.
	Queues    []string
	DependsOn []uuid.UUID
	RunAt     time.Time
	// Key makes a repeat of this submission a duplicate, for 30 days.
	Key        string
	Source     string            // where it came from, such as a file's name
	Attributes map[string]string // added to those that the job type extracts
	// ID, if set, is the id of the submission's first job. It must be new.
	ID     uuid.UUID
	CopyOf uuid.UUID // set by a resubmission, whose IDoc number and the like make no duplicate
}

// Submitted is one job that a submission made, or had made before.
type Submitted struct {
	Input      int // the submission's index
	ID         uuid.UUID
	Queue      string
	Duplicate  bool
	Attributes map[string]string
}

// Receipt is the answer to Submit.
type Receipt struct {
	Jobs     []Submitted
	Position domain.Position // at or above every one of the jobs
}

// Submit makes jobs, all or none, in the order given. It returns once they are durable.
func (c *Commands) Submit(ctx context.Context, r domain.Request, submissions []Submission) (Receipt, error) {
	if c.Divert != nil {
		return c.Divert(ctx, r, submissions)
	}
	d, err := c.draft(ctx, r, submissions)
	if err != nil {
		return Receipt{}, err
	}
	if err := c.checkDependencies(ctx, submissions); err != nil {
		return Receipt{}, err
	}
	for _, b := range d.blobs {
		if err := c.Blobs.Put(ctx, b.sha256, bytes.NewReader(b.data), b.holders); err != nil {
			return Receipt{}, err
		}
	}
	receipts, err := c.Log.Append(ctx, d.entries)
	if reused, ok := errors.AsType[*ledger.KeyReusedError](err); ok {
		c.releaseUnused(ctx, d, func(int) bool { return true })
		return Receipt{}, refuse(KeyReused, "the idempotency key %q of queue %q belongs to job %s, which has another payload. Use a new key for a new message",
			strings.TrimPrefix(reused.Key.Name, requestKey), reused.Key.Queue, reused.Job)
	}
	if err != nil {
		return Receipt{}, err
	}
	c.releaseUnused(ctx, d, func(i int) bool {
		return receipts[i].DuplicateOf != uuid.Nil && receipts[i].DuplicateOf != d.jobs[i].ID
	})
	receipt := Receipt{Jobs: d.jobs}
	for i, got := range receipts {
		receipt.Position = max(receipt.Position, got.Position)
		if got.DuplicateOf != uuid.Nil {
			receipt.Jobs[i].ID, receipt.Jobs[i].Duplicate = got.DuplicateOf, true
		}
	}
	return receipt, nil
}

func (c *Commands) draft(ctx context.Context, r domain.Request, submissions []Submission) (*draft, error) {
	if err := checkRequest(r); err != nil {
		return nil, err
	}
	if len(submissions) == 0 {
		return nil, refuse(Invalid, "there is nothing to submit")
	}
	d := &draft{request: r}
	for i := range submissions {
		if err := c.prepare(ctx, d, i, &submissions[i]); err != nil {
			if refusal, ok := errors.AsType[*Error](err); ok && len(submissions) > 1 {
				return nil, &Error{refusal.Code, fmt.Errorf("job %d of %d: %w", i+1, len(submissions), refusal.Err)}
			}
			return nil, err
		}
	}
	return d, nil
}

func (c *Commands) prepare(ctx context.Context, d *draft, input int, s *Submission) error {
	if err := cmp.Or(checkReserved(ctx, "job type", s.Type), checkReserved(ctx, "idempotency key", s.Key), checkReserved(ctx, "queue", s.Queues...)); err != nil {
		return err
	}
	jobType, err := c.jobType(ctx, s.Type)
	if err != nil {
		return err
	}
	if size := int64(len(s.Payload.Data)); size > c.MaxPayload {
		return refuse(TooLarge, "the payload has %d bytes; max_payload is %d", size, c.MaxPayload)
	}
	if err := s.check(); err != nil {
		return &Error{Invalid, err}
	}
	parts, err := split(jobType, s.Payload)
	if err != nil {
		return &Error{Invalid, err}
	}
	for i := range parts {
		if err := checkReserved(ctx, "queue", parts[i].Queue); err != nil {
			return err
		}
	}
	return d.add(input, s, parts)
}

func (c *Commands) jobType(ctx context.Context, name string) (processors.Type, error) {
	jobType, known := c.Catalog.Type(name)
	if known {
		return jobType, nil
	}
	elsewhere, err := c.Catalog.Elsewhere(ctx, name)
	switch {
	case err != nil:
		return jobType, err
	case elsewhere:
		return jobType, refuse(TypeElsewhere, "only other nodes know the job type %q. Try again, or give this one the same job types", name)
	}
	return jobType, unknownType(c.Catalog, name)
}

func (c *Commands) checkDependencies(ctx context.Context, submissions []Submission) error {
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
	unknown, err := c.nominate(ctx, domain.Selection{IDs: ids}, func([]domain.Job, domain.Position) error { return nil })
	if err == nil && len(unknown) > 0 {
		err = refuse(Invalid, "depends_on names the job %s, which does not exist. Submit it first", unknown[0])
	}
	return err
}

// releaseUnused lets go of the blobs of jobs that were never made. If that fails, they only take up room.
func (c *Commands) releaseUnused(ctx context.Context, d *draft, unused func(job int) bool) {
	if len(d.blobs) == 0 {
		return
	}
	var holders []uuid.UUID
	for i := range d.jobs {
		if unused(i) {
			holders = append(holders, d.jobs[i].ID)
		}
	}
	if len(holders) > 0 {
		_ = c.Blobs.Release(ctx, holders)
	}
}

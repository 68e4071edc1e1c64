package commands

import (
	"context"
	"errors"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
)

func (c submitter) Memory() *intake.Memory { return c.deps.Memory }

// draftWithinMemory is draft, once the budget for intake has room. Call release when the draft has been written.
func (c *Commands) draftWithinMemory(ctx context.Context, r domain.Request, submissions []intake.Submission) (d *draft, release func(), err error) {
	var estimate intake.Estimate
	for i := range submissions {
		jobType, _ := c.deps.Catalog.Type(submissions[i].Type) // draft refuses one that is unknown
		estimate.Add(jobType, len(submissions[i].Payload.Data))
		estimate.AddRows(intake.Rows(jobType, submissions[i].Payload.Data))
	}
	decode := func() (_ intake.Decoded, err error) {
		if d, err = c.draft(ctx, r, submissions); err != nil {
			return intake.Decoded{}, err
		}
		return d.decoded(submissions), nil
	}
	release, err = c.deps.Memory.Decode(ctx, estimate, decode, func() { d = nil })
	if errors.Is(err, intake.ErrNoRoom) {
		err = &Error{Unavailable, err}
	}
	return d, release, err
}

func (d *draft) decoded(submissions []intake.Submission) intake.Decoded {
	added := 0 // to the bytes that the submissions came with
	for _, b := range d.blobs {
		added += len(b.Data)
	}
	for i := range submissions {
		added -= len(submissions[i].Payload.Data)
	}
	return intake.Decoded{Jobs: len(d.entries), InlineBytes: d.size, PartBytes: max(added, 0)}
}

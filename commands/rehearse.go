package commands

import (
	"context"

	"github.com/jobledger/jobledger/domain"
)

// Rehearse gives the jobs that Submit would make, or its refusal, and writes nothing.
// It cannot tell duplicates, nor whether dependencies exist.
func (c *Commands) Rehearse(ctx context.Context, r domain.Request, submissions []Submission) ([]Submitted, error) {
	d, err := c.draft(ctx, r, submissions)
	if err != nil {
		return nil, err
	}
	return d.jobs, nil
}

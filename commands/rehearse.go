package commands

import (
	"context"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
)

func (c submitter) Rehearse(ctx context.Context, r domain.Request, submissions []intake.Submission) ([]intake.Submitted, error) {
	d, release, err := c.draftWithinMemory(ctx, r, submissions)
	if err != nil {
		return nil, err
	}
	defer release()
	return d.jobs, nil
}

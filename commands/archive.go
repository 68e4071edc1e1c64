package commands

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// Archive gives unfinished jobs up, which releases their queues. A job that is
// running or not at the head is flagged, and archived when its turn comes.
func (c *Commands) Archive(ctx context.Context, order Order) (Outcome, error) {
	if !order.DryRun && strings.TrimSpace(order.Reason) == "" {
		return Outcome{}, refuse(Invalid, "archiving needs a reason, which auditors will read")
	}
	return c.carryOut(ctx, order, verb{
		states: slices.DeleteFunc(domain.States(), domain.State.Finished),
		decide: (*domain.Job).Archive,
	})
}

func (c submitter) ArchiveIf(ctx context.Context, r domain.Request, id uuid.UUID, state domain.State) error {
	order := Order{Request: r, Selection: domain.Selection{IDs: []uuid.UUID{id}}}
	_, err := c.carryOut(ctx, order, verb{decide: func(job *domain.Job, r domain.Request) (domain.Event, error) {
		if job.State != state || !state.Blocking() {
			return domain.Event{}, fmt.Errorf("job %s is %s; it was to be archived only while it blocks as %s", job.ID, job.State, state)
		}
		return job.Archive(r)
	}})
	return err
}

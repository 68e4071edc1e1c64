package commands

import (
	"context"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/domain"
)

// Archive gives unfinished jobs up, which releases their queues. A job that is
// running or not at the head is flagged, and archived when its turn comes.
func (c *Commands) Archive(ctx context.Context, order Order) (Outcome, error) {
	if strings.TrimSpace(order.Reason) == "" {
		return Outcome{}, refuse(Invalid, "archiving needs a reason, which auditors will read")
	}
	return c.carryOut(ctx, order, verb{
		states: slices.DeleteFunc(domain.States(), domain.State.Finished),
		decide: (*domain.Job).Archive,
	})
}

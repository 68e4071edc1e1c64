package commands

import (
	"context"

	"github.com/jobledger/jobledger/domain"
)

// Cancel ends running attempts. Their jobs become FAILED, unless they succeed first.
func (c *Commands) Cancel(ctx context.Context, order Order) (Outcome, error) {
	return c.carryOut(ctx, order, verb{states: []domain.State{domain.Running}, decide: (*domain.Job).Cancel})
}

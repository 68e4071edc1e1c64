package commands

import (
	"context"

	"github.com/jobledger/jobledger/domain"
)

// Restart runs FAILED, BLACKLISTED, RETRYING or delayed jobs now, with fresh attempts.
func (c *Commands) Restart(ctx context.Context, order Order) (Outcome, error) {
	return c.carryOut(ctx, order, verb{
		states: []domain.State{domain.Retrying, domain.Failed, domain.Blacklisted},
		decide: (*domain.Job).Restart,
	})
}

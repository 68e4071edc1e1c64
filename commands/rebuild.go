package commands

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// Rebuild asks for a read model to be built anew beside the live one, which the orchestrator then does.
func (c *Commands) Rebuild(ctx context.Context, projection string, r domain.Request) (Outcome, error) {
	if err := CheckRequest(r); err != nil {
		return Outcome{}, err
	}
	if _, err := c.deps.Reads.VisibleTo(auth.PrincipalOf(ctx)).ToRebuild(ctx, projection); err != nil {
		return Outcome{}, err
	}
	outcome, err := c.record(ctx, r, domain.ActionStream, &domain.RebuildRequested{Projection: projection})
	if err != nil {
		return Outcome{}, err
	}
	return outcome, c.deps.Rebuild(ctx, projection)
}

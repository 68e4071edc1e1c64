package commands

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Limit sets a resource's limit in place of the configured one, to which nil returns. Running jobs finish.
// It refuses a resource that neither this process nor a live node knows.
func (c *Commands) Limit(ctx context.Context, resource string, limit *domain.Limit, r domain.Request) (Outcome, error) {
	if err := checkMayLimit(ctx); err != nil {
		return Outcome{}, err
	}
	err := domain.CheckName("resource name", resource)
	if err == nil && limit != nil {
		err = limit.Check()
	}
	if err != nil {
		return Outcome{}, &Error{Invalid, err}
	}
	if err := checkRequest(r); err != nil {
		return Outcome{}, err
	}
	if err := c.checkResource(ctx, resource); err != nil {
		return Outcome{}, err
	}
	receipts, err := c.on.Log.Append(ctx, []ledger.Entry{{
		ID: uuid.New(), Stream: domain.ControlStream, Kind: ledger.Request,
		Events: []domain.Event{r.Event(uuid.Nil, &domain.ResourceLimited{Resource: resource, Limit: limit})},
	}})
	if err != nil {
		return Outcome{}, err
	}
	return Outcome{Changed: 1, Position: receipts[0].Position}, nil
}

package commands

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// Limit sets a resource's limit in place of the configured one, to which nil returns. Running jobs finish.
// It refuses a resource that neither this process nor a live node knows.
func (c *Commands) Limit(ctx context.Context, resource string, limit *domain.Limit, r domain.Request) (Outcome, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("change what other job types may share"); err != nil {
		return Outcome{}, err
	}
	err := domain.CheckName("resource name", resource)
	if err == nil && limit != nil {
		err = limit.Check()
	}
	if err != nil {
		return Outcome{}, &Error{Invalid, err}
	}
	if err := CheckRequest(r); err != nil {
		return Outcome{}, err
	}
	if err := c.checkResource(ctx, resource); err != nil {
		return Outcome{}, err
	}
	return c.record(ctx, r, domain.ControlStream, &domain.ResourceLimited{Resource: resource, Limit: limit})
}

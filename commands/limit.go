package commands

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Limit sets a resource's limit in place of the configured one, to which nil returns. Running jobs finish.
// It refuses a resource that neither this process nor a live node knows.
func (c *Commands) Limit(ctx context.Context, resource string, limit *domain.Limit, r domain.Request) (Outcome, error) {
	if err := c.checkLimit(ctx, resource, limit); err != nil {
		return Outcome{}, err
	}
	var view ledger.ClusterView
	return c.update(ctx, r, resource, &view, func() (ledger.Entry, error) { return c.limitEntry(&view, resource, limit, r), nil })
}

// ReplaceLimit is Limit on condition that the limit in force is the expected one. Nil expects the configured one.
func (c *Commands) ReplaceLimit(ctx context.Context, resource string, expected, limit *domain.Limit, r domain.Request) (Outcome, error) {
	if err := c.checkLimit(ctx, resource, limit); err != nil {
		return Outcome{}, err
	}
	var view ledger.ClusterView
	return c.update(ctx, r, resource, &view, func() (ledger.Entry, error) {
		present, overridden := view.Limit(resource)
		if overridden != (expected != nil) || overridden && present != *expected {
			return ledger.Entry{}, fmt.Errorf("the limit of %q has been changed meanwhile, and was left as it is. Look at it again", resource)
		}
		return c.limitEntry(&view, resource, limit, r), nil
	})
}

// limitEntry records a limit together with the one that it replaces.
func (c *Commands) limitEntry(view *ledger.ClusterView, resource string, limit *domain.Limit, r domain.Request) ledger.Entry {
	fact := &domain.ResourceLimited{Resource: resource, Limit: limit}
	if configured, known := c.deps.Resources[resource]; known {
		fact.Former = &configured
		if limit == nil {
			fact.Configured = &configured
		}
	}
	if present, overridden := view.Limit(resource); overridden {
		fact.Former = &present
	}
	return ledger.Entry{Stream: domain.ControlStream, After: view.Through, Events: []domain.Event{r.Event(uuid.Nil, fact)}}
}

func (c *Commands) checkLimit(ctx context.Context, resource string, limit *domain.Limit) error {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("change what other job types may share"); err != nil {
		return err
	}
	err := domain.CheckName("resource name", resource)
	if err == nil && limit != nil {
		err = limit.Check()
	}
	if err != nil {
		return &Error{Invalid, err}
	}
	return c.checkResource(ctx, resource)
}

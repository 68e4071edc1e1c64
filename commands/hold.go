package commands

import (
	"context"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
)

const holdAction = "hold or release a queue, which other job types may share"

// Hold puts a queue under a legal hold, which covers a material number with and without its leading zeros.
// Once it has returned, no purge is decided that touches the queue or its units. A queue that
// has had no job can be held too, with a warning.
func (c *Commands) Hold(ctx context.Context, queue string, r domain.Request) (Outcome, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes(holdAction); err != nil {
		return Outcome{}, err
	}
	if strings.TrimSpace(r.Reason) == "" {
		return Outcome{}, refuse(Invalid, "a legal hold needs a reason, such as the case's number")
	}
	queue, warnings, err := c.resolveQueue(ctx, queue)
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := c.changeHold(ctx, queue, r, domain.Holds.Hold)
	if err != nil {
		return outcome, err
	}
	outcome.Warnings = warnings
	// Also after a refusal: the call that placed the hold may have died before its fence.
	_, err = c.record(ctx, r, domain.PurgeStream, &domain.PurgesFenced{})
	return outcome, err
}

// Release ends a queue's legal hold, under whichever spelling it was placed.
func (c *Commands) Release(ctx context.Context, queue string, r domain.Request) (Outcome, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes(holdAction); err != nil {
		return Outcome{}, err
	}
	outcome, err := c.changeHold(ctx, queue, r, domain.Holds.Release)
	if err != nil || outcome.Changed == 0 {
		return outcome, err
	}
	holds, err := c.deps.Reads.Holds(ctx)
	if other := holds.Coverage().On(queue); other != nil {
		outcome.Warnings = []string{fmt.Sprintf("the queue is still covered by the hold on %q, by %s", other.Queue, other.Actor)}
	}
	return outcome, err
}

func (c *Commands) changeHold(ctx context.Context, queue string, r domain.Request,
	decide func(domain.Holds, string, domain.Request) (domain.Event, error),
) (outcome Outcome, err error) {
	if err := domain.CheckName("queue name", queue); err != nil {
		return outcome, &Error{Invalid, err}
	}
	var view ledger.HoldView
	return c.update(ctx, r, queue, &view, func() (ledger.Entry, error) {
		event, refusal := decide(view.Holds, queue, r)
		return ledger.Entry{Stream: domain.HoldStream, After: view.Through, Events: []domain.Event{event}}, refusal
	})
}

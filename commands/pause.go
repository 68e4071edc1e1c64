package commands

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Pause holds work until Resume. Running jobs finish.
func (c *Commands) Pause(ctx context.Context, s domain.Switch, r domain.Request) (Outcome, error) {
	if s.What == domain.PausedType {
		if _, err := c.jobType(ctx, s.Name); isCode(err, NotFound) {
			return Outcome{}, err
		}
	}
	return c.throw(ctx, s, r, (*domain.Cluster).Pause)
}

// Resume ends a pause.
func (c *Commands) Resume(ctx context.Context, s domain.Switch, r domain.Request) (Outcome, error) {
	return c.throw(ctx, s, r, (*domain.Cluster).Resume)
}

func (c *Commands) throw(ctx context.Context, s domain.Switch, r domain.Request,
	decide func(*domain.Cluster, domain.Switch, domain.Request) (domain.Event, error),
) (outcome Outcome, err error) {
	if err := s.Check(); err != nil {
		return outcome, &Error{Invalid, err}
	}
	if err := checkRequest(r); err != nil {
		return outcome, err
	}
	var view ledger.ClusterView
	for {
		if err := view.Refresh(ctx, c.on.Log); err != nil {
			return outcome, err
		}
		event, refusal := decide(&view.Cluster, s, r)
		if refusal != nil {
			outcome.refuse(s.String(), refusal)
			return outcome, nil
		}
		receipts, err := c.on.Log.Append(ctx, []ledger.Entry{{
			ID: uuid.New(), Stream: domain.ControlStream, Kind: ledger.Conditional, After: view.Through, Events: []domain.Event{event},
		}})
		if err != nil {
			return outcome, err
		}
		if !receipts[0].Conflict {
			return Outcome{Changed: 1, Position: receipts[0].Position}, nil
		}
	}
}

package commands

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Pause holds work until Resume. Running jobs finish. It refuses a job type or a resource
// that nobody knows, and warns of a queue or a node that does not exist yet.
func (c *Commands) Pause(ctx context.Context, s domain.Switch, r domain.Request) (Outcome, error) {
	if err := checkMayPause(ctx, s); err != nil {
		return Outcome{}, err
	}
	s, warnings, err := c.resolveSwitch(ctx, s)
	if err != nil {
		return Outcome{}, err
	}
	outcome, err := c.setSwitch(ctx, s, r, (*domain.Cluster).Pause)
	outcome.Warnings = warnings
	return outcome, err
}

func (c *Commands) resolveSwitch(ctx context.Context, s domain.Switch) (_ domain.Switch, warnings []string, err error) {
	if err := s.Check(); err != nil {
		return s, nil, &Error{Invalid, err}
	}
	switch {
	case s.What == domain.PausedType:
		_, err = c.jobType(ctx, s.Name)
		if isCode(err, Unavailable) {
			err = nil // other nodes know it
		}
	case s.What == domain.PausedResource:
		err = c.checkResource(ctx, s.Name)
	case s.What == domain.PausedQueue:
		s.Name, warnings, err = c.resolveQueue(ctx, s.Name)
	case s.Name != "":
		warnings, err = c.warnOfAbsence(ctx, s.Name)
	}
	return s, warnings, err
}

// Resume ends a pause. A queue's is found under the name given, or else under the one that Pause would take it to mean.
func (c *Commands) Resume(ctx context.Context, s domain.Switch, r domain.Request) (Outcome, error) {
	if err := checkMayPause(ctx, s); err != nil {
		return Outcome{}, err
	}
	names := []string{s.Name}
	if s.What == domain.PausedQueue {
		resolved, err := c.deps.Reads.ResolveQueue(ctx, s.Name)
		if err != nil {
			return Outcome{}, err
		}
		names = append(names, resolved)
	}
	return c.setSwitch(ctx, s, r, func(cluster *domain.Cluster, s domain.Switch, r domain.Request) (domain.Event, error) {
		if i := slices.IndexFunc(names, func(name string) bool { return cluster.Paused(s.What, name) }); i >= 0 {
			s.Name = names[i]
		}
		return cluster.Resume(s, r)
	})
}

func (c *Commands) setSwitch(ctx context.Context, s domain.Switch, r domain.Request,
	decide func(*domain.Cluster, domain.Switch, domain.Request) (domain.Event, error),
) (outcome Outcome, err error) {
	if err := s.Check(); err != nil {
		return outcome, &Error{Invalid, err}
	}
	var view ledger.ClusterView
	return c.update(ctx, r, s.String(), &view, func() (ledger.Entry, error) {
		event, refusal := decide(&view.Cluster, s, r)
		return ledger.Entry{Stream: domain.ControlStream, After: view.Through, Events: []domain.Event{event}}, refusal
	})
}

// A caller who is limited to job types may change nothing that other types share.
func checkMayPause(ctx context.Context, s domain.Switch) error {
	if s.What == domain.PausedType {
		return auth.PrincipalOf(ctx).RequireType(s.Name)
	}
	return auth.PrincipalOf(ctx).RequireAllTypes("pause or resume what other job types may share")
}

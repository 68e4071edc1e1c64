package query

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Histories returns a page of each queue's history.
func (v Visible) Histories(ctx context.Context, queues []string, paging Paging) ([]Page[Event], error) {
	return fillEach(ctx, v, queues, paging, v.reads.Histories, eventCursor, func(events []Event) ([]Event, error) {
		ids := make([]uuid.UUID, len(events))
		for i, e := range events {
			ids[i] = e.Job
		}
		seen, err := v.seenAmong(ctx, ids)
		return slices.DeleteFunc(events, func(e Event) bool { return e.Job != uuid.Nil && !seen[e.Job] }), err
	})
}

// Actions lists what operators have done, newest first.
func (v Visible) Actions(ctx context.Context, filter ActionFilter, paging Paging) (Page[Event], error) {
	if err := CheckEventTypes(filter.EventTypes); err != nil {
		return Page[Event]{}, err
	}
	return fill(paging, eventCursor, func(paging Paging) (Page[Event], error) {
		actions, err := v.reads.Actions(ctx, filter, paging)
		page := Page[Event]{More: actions.More, End: actions.End}
		for _, a := range actions.Items {
			a.Queue = queueOf(&a.Event)
			if v.SeesEvent(&a.Event, a.Origin) {
				page.Items = append(page.Items, a.Event)
			}
		}
		return page, err
	})
}

// SeesEvent gives a caller who is limited to job types the events of those jobs, and the pauses that they see.
func (v Visible) SeesEvent(e *Event, origin Origin) bool {
	if e.Job != uuid.Nil {
		return v.caller.Sees(origin.Type)
	}
	if discarded, ok := e.Fact.(*domain.RefusedMessageDiscarded); ok {
		return v.caller.Sees(discarded.JobType)
	}
	return v.seesSwitch(ledger.SwitchOf(e.Fact))
}

// Pauses returns those of a cluster's pauses that the caller sees.
func (v Visible) Pauses(c *Cluster) []domain.Pause {
	return slices.DeleteFunc(slices.Clone(c.Pauses), func(p domain.Pause) bool { return !v.seesSwitch(p.Switch) })
}

func (v Visible) seesSwitch(s domain.Switch) bool {
	switch s.What {
	case domain.PausedType:
		return v.caller.Sees(s.Name)
	case domain.PausedQueue, "":
		return !v.caller.Limited()
	default:
		return true
	}
}

// Fact returns a fact without the dependencies that the caller does not see. A single one becomes the zero id.
// For a caller who is limited to job types it also leaves out the links of a flow, which may lead to any type.
func (v Visible) Fact(ctx context.Context, fact domain.Fact) (domain.Fact, error) {
	if !v.caller.Limited() {
		return fact, nil
	}
	switch fact := fact.(type) {
	case *domain.JobCreated:
		ids, err := v.IDs(ctx, fact.DependsOn)
		shown := *fact
		shown.DependsOn = ids[0]
		shown.Parent, shown.Origin = uuid.Nil, uuid.Nil
		shown.ParentType, shown.ParentQueue = "", ""
		shown.AlreadyMade = slices.DeleteFunc(slices.Clone(fact.AlreadyMade), func(made domain.MadeFollowUp) bool { return !v.caller.Sees(made.Type) })
		return &shown, err
	case *domain.JobSucceeded:
		shown := *fact
		shown.FollowUps = nil
		return &shown, nil
	case *domain.JobDependencyFinished:
		ids, err := v.IDs(ctx, []uuid.UUID{fact.Dependency})
		if len(ids[0]) == 0 {
			return &domain.JobDependencyFinished{Place: fact.Place}, err
		}
	}
	return fact, nil
}

// EventFilter chooses a subscription's events. Every field that is set must match.
type EventFilter struct {
	Queue, JobType string
	EventTypes     []string
	Attributes     []domain.AttributeMatch
}

// CheckEventTypes keeps a misspelt name from quietly matching nothing.
func CheckEventTypes(names []string) error {
	for _, name := range names {
		if _, known := domain.NewFact(name); !known {
			return refuse(ErrBadInput, "there is no event type %.60q. They are written as JobCreated, JobFailed or Paused", name)
		}
	}
	return nil
}

// Concerns is the part of the filter that can be decided without a job's origin.
func (f EventFilter) Concerns(stream string, e domain.Event) bool {
	if queue, named := domain.StreamQueue(stream); named && f.Queue != "" && queue != f.Queue {
		return false
	}
	return len(f.EventTypes) == 0 || slices.Contains(f.EventTypes, e.Fact.EventType())
}

// Wants is the rest of the filter. It sets the event's queue, for a unit to the one that was asked for.
func (f EventFilter) Wants(e *Event, origin Origin) bool {
	e.Queue = queueOf(e)
	if s := ledger.SwitchOf(e.Fact); s.What == domain.PausedType {
		origin.Type = s.Name
	}
	if slices.Contains(origin.Queues, f.Queue) {
		e.Queue = f.Queue
	}
	if index, gives := domain.IndexOf(e.Fact); gives {
		origin.Index = index
	}
	for _, match := range f.Attributes {
		if !match.Holds(origin.Index) {
			return false
		}
	}
	return (f.Queue == "" || f.Queue == e.Queue) && (f.JobType == "" || f.JobType == origin.Type)
}

// queueOf returns the queue that an event is about. Pauses and legal holds lie outside their queue's stream.
func queueOf(e *Event) string {
	if queue, concerned := ledger.QueueConcerned(e.Fact); concerned {
		return queue
	}
	return e.Queue
}

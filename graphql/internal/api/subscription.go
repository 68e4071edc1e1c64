package api

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/graphql/internal/feed"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

// slowClient is how long a subscriber may take over one write, or stay behind.
const slowClient = 10 * time.Second

var _ = feature(func(r *exec.Registry, s *system) {
	var events *feed.Feed
	if s.Reads != nil { // the schema can be built without
		events = feed.New(s.Reads.Ledger(), s.Reads, slowClient)
	}
	exec.Stream(r, "Subscription.events", auth.Read, func(ctx context.Context, args eventsArgs, cursor string) (exec.Source[event], error) {
		wanted, err := s.subscription(ctx, args, cursor)
		return func(ctx context.Context, sink exec.Sink[event]) error {
			switch err := events.Follow(ctx, wanted, sink); {
			case errors.Is(err, feed.ErrSlow):
				return exec.Errorf(exec.SlowClient, "%v", err)
			case errors.Is(err, ledger.ErrRewound):
				return exec.Errorf(exec.Unavailable, "%v", err)
			default:
				return err
			}
		}, err
	})
})

type eventsArgs struct {
	Queue, JobType string
	EventTypes     []string
	After          *query.Mark
}

func (s *system) subscription(ctx context.Context, args eventsArgs, cursor string) (wanted feed.Subscription, err error) {
	if err := checkEventTypes(args.EventTypes); err != nil {
		return wanted, err
	}
	if args.Queue, err = s.Reads.ResolveQueue(ctx, args.Queue); err != nil {
		return wanted, err
	}
	args.EventTypes = slices.Compact(slices.Sorted(slices.Values(args.EventTypes)))
	caller := auth.PrincipalOf(ctx)
	wanted = feed.Subscription{
		Concerns: args.concerns, NeedsOrigins: caller.Limited() || args.JobType != "",
		Wants: func(e *event, origin query.Origin) bool {
			return seesEvent(caller, e, origin) && args.wants(e, origin)
		},
	}
	if wanted.Head, err = s.Dependencies.Log.Head(ctx); err != nil {
		return wanted, err
	}
	switch {
	case cursor != "":
		wanted.After, err = query.ParseMark(cursor)
	case args.After != nil:
		wanted.After = *args.After
	default:
		wanted.After.Position = wanted.Head
	}
	if err == nil && wanted.After.Position > wanted.Head {
		err = exec.Errorf(exec.BadInput, "the position %s lies past the ledger's end, %d", wanted.After, wanted.Head)
	}
	return wanted, err
}

// checkEventTypes keeps a misspelt name from quietly matching nothing.
func checkEventTypes(names []string) error {
	for _, name := range names {
		if _, known := domain.NewFact(name); !known {
			return exec.Errorf(exec.BadInput, "there is no event type %.60q. They are written as JobCreated, JobFailed or Paused", name)
		}
	}
	return nil
}

func (a eventsArgs) concerns(stream string, e domain.Event) bool {
	if queue, named := domain.StreamQueue(stream); named && a.Queue != "" && queue != a.Queue {
		return false
	}
	return len(a.EventTypes) == 0 || slices.Contains(a.EventTypes, e.Fact.EventType())
}

func (a eventsArgs) wants(e *event, origin query.Origin) bool {
	e.Queue = queueOf(e)
	switch thrown := switchOf(e.Fact); {
	case thrown.What == domain.PausedType:
		origin.Type = thrown.Name
	case slices.Contains(origin.Queues, a.Queue):
		e.Queue = a.Queue
	}
	return (a.Queue == "" || a.Queue == e.Queue) && (a.JobType == "" || a.JobType == origin.Type)
}

// queueOf gives the queue that an event is about. Pauses and legal holds lie outside their queue's stream.
func queueOf(e *event) string {
	switch fact := e.Fact.(type) {
	case *domain.QueueHeld:
		return fact.Queue
	case *domain.QueueReleased:
		return fact.Queue
	}
	if thrown := switchOf(e.Fact); thrown.What == domain.PausedQueue {
		return thrown.Name
	}
	return e.Queue
}

func switchOf(fact domain.Fact) domain.Switch {
	switch fact := fact.(type) {
	case *domain.Paused:
		return fact.Switch
	case *domain.Resumed:
		return fact.Switch
	}
	return domain.Switch{}
}

// seesEvent gives a caller who is limited to job types the events of those jobs, and the pauses that Cluster.pauses shows them.
func seesEvent(caller auth.Principal, e *event, origin query.Origin) bool {
	switch thrown := switchOf(e.Fact); {
	case !caller.Limited():
		return true
	case e.Job != uuid.Nil:
		return caller.Sees(origin.Type)
	case thrown.What == domain.PausedType:
		return caller.Sees(thrown.Name)
	default:
		return thrown.What != "" && thrown.What != domain.PausedQueue
	}
}

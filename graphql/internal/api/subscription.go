package api

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/graphql/internal/feed"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

// slowClient is how long a subscriber may take over one write, or stay behind.
const slowClient = 10 * time.Second

func (s *system) addSubscription(r *exec.Registry) {
	var events *feed.Feed
	if s.Reads != nil { // the schema can be built without
		events = feed.New(s.Reads.Ledger(), s.Reads, slowClient)
	}
	exec.Stream(r, "Subscription.events", auth.Read, func(ctx context.Context, args eventsArgs, cursor string) (exec.Source[event], error) {
		wanted, err := s.subscription(ctx, &args, cursor)
		return func(ctx context.Context, sink exec.Sink[event]) error {
			wanted.Jobs = sink.Selects("job")
			switch err := events.Follow(ctx, wanted, recordedOnce(auth.PrincipalOf(ctx), args.EventFilter, sink)); {
			case errors.Is(err, feed.ErrSlow):
				return exec.Errorf(exec.SlowClient, "%v", err)
			case errors.Is(err, ledger.ErrRewound):
				return exec.Errorf(exec.Unavailable, "%v", err)
			default:
				return err
			}
		}, err
	})
}

type eventsArgs struct {
	query.EventFilter
	After *query.Mark
}

// subscription checks the arguments, and puts the stored name of their queue in them.
func (s *system) subscription(ctx context.Context, args *eventsArgs, cursor string) (wanted feed.Subscription, err error) {
	if err := query.CheckEventTypes(args.EventTypes); err != nil {
		return wanted, err
	}
	if err := query.CheckMatches(args.Attributes); err != nil {
		return wanted, err
	}
	if err := s.checkTypes(ctx, args.JobType); err != nil {
		return wanted, err
	}
	if args.Queue, err = s.Reads.ResolveQueue(ctx, args.Queue); err != nil {
		return wanted, err
	}
	args.EventTypes = slices.Compact(slices.Sorted(slices.Values(args.EventTypes)))
	caller := auth.PrincipalOf(ctx)
	concerns, err := readsOnlyIfAsked(caller, args.EventFilter)
	if err != nil {
		return wanted, err
	}
	wanted = feed.Subscription{
		Concerns: concerns, NeedsOrigins: caller.Limited() || args.JobType != "" || len(args.Attributes) > 0,
		Wants: func(e *event, origin query.Origin) bool {
			return s.Reads.VisibleTo(caller).SeesEvent(e, origin) && args.Wants(e, origin)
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

package api

import (
	"context"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/graphql/internal/feed"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

type event = query.Event

func (s *system) addEvents(r *exec.Registry) {
	exec.Batch(r, "Job.events", s.jobEvents)
	exec.Batch(r, "Queue.history", s.histories).Costs(200) // each queue's stream is read by itself
	exec.Object[connection[event]](r, "EventConnection")

	exec.Object[event](r, "Event")
	exec.Get(r, "Event.position", func(e event) query.Mark { return e.Mark })
	exec.Get(r, "Event.type", func(e event) string { return e.Fact.EventType() })
	exec.Get(r, "Event.jobId", func(e event) uuid.UUID { return e.Job })
	exec.Batch(r, "Event.job", s.jobsOfEvents)
	exec.Field(r, "Event.data", s.eventData).Costs(1)
}

// withoutText hides a content's bytes wherever it lies, so that new event types are covered too.
var withoutText = json.WithMarshalers(json.MarshalFunc(func(content domain.Content) ([]byte, error) {
	content.Text = ""
	return json.Marshal(content)
}))

func (s *system) eventData(ctx context.Context, e event, args struct{ OmitContents bool }) (jsontext.Value, error) {
	fact, err := s.visible(ctx).Fact(ctx, e.Fact)
	if err != nil {
		return nil, err
	}
	fact = withNotedError(ctx, e.Job, fact)
	if auth.PrincipalOf(ctx).Can(auth.ReadContent) && !args.OmitContents {
		noteTexts(ctx, e.Job, fact)
		return ledger.EncodeFact(fact)
	}
	return json.Marshal(fact, json.Deterministic(true), withoutText)
}

// jobsOfEvents takes the jobs that a subscription has read already, and reads any others.
func (s *system) jobsOfEvents(ctx context.Context, events []event, _ exec.None) ([]job, error) {
	known := feed.JobsOf(ctx)
	lacking := make([]uuid.UUID, len(events))
	for i, e := range events {
		if _, read := known[e.Job]; !read {
			lacking[i] = e.Job
		}
	}
	jobs, err := s.visible(ctx).JobsByID(ctx, lacking)
	if err != nil {
		return nil, err
	}
	for i, e := range events {
		if j := known[e.Job]; j != nil && auth.PrincipalOf(ctx).Sees(j.Type) {
			jobs[i] = j
		}
	}
	return jobs, nil
}

func (s *system) jobEvents(ctx context.Context, jobs []job, args pageArgs) ([]connection[event], error) {
	end := func(_ context.Context, j job) (domain.Position, error) { return j.LastEventAt(), nil }
	return pagedEvents(ctx, args, jobs, end, s.Reads.EventsOfJobs)
}

func (s *system) histories(ctx context.Context, queues []queue, args pageArgs) ([]connection[event], error) {
	end := func(ctx context.Context, _ string) (domain.Position, error) { return s.Dependencies.Log.Head(ctx) }
	return pagedEvents(ctx, args, queueNames(queues), end, s.visible(ctx).Histories)
}

// pagedEvents is pagedAll for lists that can only be read oldest first. End returns a position past which an owner has no event.
func pagedEvents[O any](ctx context.Context, args pageArgs, owners []O, end func(context.Context, O) (domain.Position, error),
	list func(context.Context, []O, query.Paging) ([]query.Page[event], error),
) ([]connection[event], error) {
	return pagedAll(ctx, args, oldestFirst, func(ctx context.Context, paging query.Paging) ([]query.Page[event], error) {
		if !paging.Reverse {
			return list(ctx, owners, paging)
		}
		pages, err := list(ctx, owners, query.Paging{}) // which holds the whole of most lists
		if err != nil {
			return nil, err
		}
		for i, first := range pages {
			last, err := end(ctx, owners[i])
			if err != nil {
				return nil, err
			}
			pages[i], err = query.EventsBackwards(paging, first, last, func(forwards query.Paging) (query.Page[event], error) {
				one, err := list(ctx, owners[i:i+1], forwards)
				if err != nil {
					return query.Page[event]{}, err
				}
				return one[0], nil
			})
			if err != nil {
				return nil, err
			}
		}
		return pages, nil
	})
}

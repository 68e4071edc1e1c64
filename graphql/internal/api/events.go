package api

import (
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

type event = query.Event

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Batch(r, "Job.events", s.jobEvents)
	exec.Batch(r, "Queue.history", s.histories).Costs(200) // each queue's stream is read by itself
	exec.Object[connection[event]](r, "EventConnection")

	exec.Object[event](r, "Event")
	exec.Get(r, "Event.position", func(e event) query.Mark { return e.Mark })
	exec.Get(r, "Event.type", func(e event) string { return e.Fact.EventType() })
	exec.Get(r, "Event.jobId", func(e event) uuid.UUID { return e.Job })
	exec.Field(r, "Event.data", s.eventData).Costs(1)
})

// withoutText hides a content's bytes wherever it lies, so that new event types are covered too.
var withoutText = json.WithMarshalers(json.MarshalFunc(func(content domain.Content) ([]byte, error) {
	content.Text = ""
	return json.Marshal(content)
}))

func (s *system) eventData(ctx context.Context, e event, _ exec.None) (jsontext.Value, error) {
	fact, err := s.visibleFact(ctx, e.Fact)
	if err != nil {
		return nil, err
	}
	if auth.PrincipalOf(ctx).Can(auth.ReadContent) {
		return ledger.EncodeFact(fact)
	}
	return json.Marshal(domain.WithoutErrorText(fact), json.Deterministic(true), withoutText)
}

func (s *system) jobEvents(ctx context.Context, jobs []job, args pageArgs) (lists []connection[event], _ error) {
	// Commits are loaded with their payloads, so memory bounds how many go at once.
	for some := range slices.Chunk(jobs, 250) {
		pages, err := s.Reads.EventsOfJobs(ctx, some, args.paging())
		if err != nil {
			return nil, err
		}
		for _, page := range pages {
			lists = append(lists, connect(page, args, nil))
		}
	}
	return lists, nil
}

func (s *system) histories(ctx context.Context, queues []queue, args pageArgs) ([]connection[event], error) {
	pages, err := s.Reads.Histories(ctx, queueNames(queues), args.paging())
	lists := make([]connection[event], len(queues))
	for i := 0; i < len(queues) && err == nil; i++ {
		if auth.PrincipalOf(ctx).Limited() {
			list := func(paging query.Paging) (query.Page[event], error) {
				return s.Reads.History(ctx, queues[i].Name, paging)
			}
			pages[i], err = sift(args.paging(), having(pages[i], list),
				func(events []event) ([]event, error) { return s.visibleEvents(ctx, events) },
				func(e event) string { return e.Mark.String() })
		}
		lists[i] = connect(pages[i], args, nil)
	}
	return lists, err
}

// visibleEvents leaves out the events of jobs that the caller does not see.
func (s *system) visibleEvents(ctx context.Context, events []event) ([]event, error) {
	visible := map[uuid.UUID]bool{}
	for _, e := range events {
		visible[e.Job] = e.Job == uuid.Nil
	}
	jobs, err := s.Reads.JobsByID(ctx, slices.Collect(maps.Keys(visible)))
	for _, j := range jobs {
		if j != nil {
			visible[j.ID] = auth.PrincipalOf(ctx).Sees(j.Type)
		}
	}
	return slices.DeleteFunc(events, func(e event) bool { return !visible[e.Job] }), err
}

package api

import (
	"context"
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

func (s *system) addEvents(r *exec.Registry) {
	exec.Batch(r, "Job.events", s.jobEvents)
	exec.Batch(r, "Queue.history", s.histories).Costs(200) // each queue's stream is read by itself
	exec.Object[connection[event]](r, "EventConnection")

	exec.Object[event](r, "Event")
	exec.Get(r, "Event.position", func(e event) query.Mark { return e.Mark })
	exec.Get(r, "Event.type", func(e event) string { return e.Fact.EventType() })
	exec.Get(r, "Event.jobId", func(e event) uuid.UUID { return e.Job })
	exec.Field(r, "Event.data", s.eventData).Costs(1)
}

// withoutText hides a content's bytes wherever it lies, so that new event types are covered too.
var withoutText = json.WithMarshalers(json.MarshalFunc(func(content domain.Content) ([]byte, error) {
	content.Text = ""
	return json.Marshal(content)
}))

func (s *system) eventData(ctx context.Context, e event, _ exec.None) (jsontext.Value, error) {
	fact, err := s.visible(ctx).Fact(ctx, e.Fact)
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
		lists = append(lists, connectAll(pages, args)...)
	}
	return lists, nil
}

func (s *system) histories(ctx context.Context, queues []queue, args pageArgs) ([]connection[event], error) {
	pages, err := s.visible(ctx).Histories(ctx, queueNames(queues), args.paging())
	return connectAll(pages, args), err
}

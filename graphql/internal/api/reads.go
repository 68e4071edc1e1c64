package api

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addReads(r *exec.Registry) {
	if s.Reads != nil { // the schema can be built without
		r.Recorder = s.Reads.Recorder()
	}
	// The query asks for the right to read contents. Asking for it here would record each look at the list as a read.
	exec.Root(r, "Query.reads", auth.Read, s.contentReads)
}

func (s *system) contentReads(ctx context.Context, args struct {
	Job   *string
	Actor string
	pageArgs
},
) (none connection[event], _ error) {
	s.settle(ctx)
	filter := query.ReadFilter{Actor: args.Actor}
	if args.Job != nil {
		id, err := s.visible(ctx).JobID(ctx, *args.Job)
		if err != nil {
			return none, err
		}
		filter.Job = &id
	}
	return paged(ctx, args.pageArgs, newestFirst, func(ctx context.Context, paging query.Paging) (query.Page[event], error) {
		return s.visible(ctx).ContentReads(ctx, filter, paging)
	}, nil)
}

// noteTexts notes the contents whose text lies in a fact itself. The list of a job's follow-ups counts as a part of its result.
func noteTexts(ctx context.Context, job uuid.UUID, fact domain.Fact) {
	note := func(kind domain.ContentKind, content *domain.Content) {
		if content != nil && content.Text != "" {
			reading.Of(ctx).Job(kind, reading.Job{ID: job})
		}
	}
	contents := ledger.ContentsOf(fact)
	note(domain.ReadPayload, contents.Payload)
	note(domain.ReadPacket, contents.Packet)
	note(domain.ReadResult, contents.Result)
	note(domain.ReadResult, contents.FollowUps)
	note(domain.ReadLog, contents.Log)
	note(domain.ReadSent, contents.Sent)
}

// withNotedError returns a fact with the text of its error that may go out, and notes that.
func withNotedError(ctx context.Context, job uuid.UUID, fact domain.Fact) domain.Fact {
	switch f := fact.(type) {
	case *domain.JobFailed:
		shown := *f
		shown.Error = reading.JobError(ctx, reading.Job{ID: job}, f.Error, f.ErrorSummary())
		return &shown
	case *domain.JobReportedLate:
		shown := *f
		shown.Error = reading.JobError(ctx, reading.Job{ID: job}, f.Error, f.ErrorSummary())
		return &shown
	}
	return fact
}

// readsOnlyIfAsked keeps the reads of contents from a subscriber who has not named their event, and refuses one who may not see them.
func readsOnlyIfAsked(caller auth.Principal, filter query.EventFilter) (concerns func(string, domain.Event) bool, _ error) {
	if !slices.Contains(filter.EventTypes, new(domain.ContentRead).EventType()) {
		return func(stream string, e domain.Event) bool {
			return stream != domain.ReadsStream && filter.Concerns(stream, e)
		}, nil
	}
	if err := caller.Require(auth.ReadContent); err != nil {
		return nil, err
	}
	return filter.Concerns, caller.RequireAllTypes("follow the reads of all jobs")
}

// recordedOnce lets one record cover the contents of a subscription's events.
func recordedOnce(caller auth.Principal, filter query.EventFilter, sink exec.Sink[event]) exec.Sink[event] {
	subscription := &reading.Subscription{Types: caller.Types}
	if filter.JobType != "" {
		subscription.Types = []string{filter.JobType}
	}
	if filter.Queue != "" {
		subscription.Queues = []string{filter.Queue}
	}
	encode := sink.Encode
	sink.Encode = func(ctx context.Context, e event) ([]byte, bool, error) {
		// A late report may come after its job's end, up to which a scope finds the job.
		if _, late := e.Fact.(*domain.JobReportedLate); !late {
			ctx = subscription.At(ctx, e.Job, e.Mark.Position)
		}
		return encode(ctx, e)
	}
	return sink
}

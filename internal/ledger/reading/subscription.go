package reading

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// scopeTime is how long the record of a subscription holds. Nothing records a subscription's
// end, so without a limit it would seem to have read every job that ever follows.
const scopeTime = 10 * time.Minute

// inEvents is the kinds of content that events themselves hold.
var inEvents = []domain.ContentKind{domain.ReadResult, domain.ReadLog, domain.ReadSent, domain.ReadError}

// Subscription spares a subscriber to events a record for each. One record covers the
// contents of the jobs that its events are about. Other contents, such as a parent's, are recorded each time.
// It is not for concurrent use.
type Subscription struct {
	// Queues and Types narrow the jobs whose events the subscriber gets.
	Queues, Types []string

	kinds []domain.ContentKind // what its latest record covers
	asked []string
	until time.Time
}

// item is the event that a subscription is answering.
type item struct {
	subscription *Subscription
	job          uuid.UUID
	position     domain.Position
}

type itemKey struct{}

// At returns the context in which the subscription answers an event of a job.
func (s *Subscription) At(ctx context.Context, job uuid.UUID, position domain.Position) context.Context {
	return context.WithValue(ctx, itemKey{}, item{s, job, position})
}

func (it item) record(ctx context.Context, r *Reading) error {
	s, now, fact := it.subscription, time.Now(), r.fact()
	var own []domain.ContentKind
	fact.Contents = slices.DeleteFunc(fact.Contents, func(contents domain.ReadContents) bool {
		isOwn := slices.Equal(contents.Jobs, []uuid.UUID{it.job})
		if isOwn {
			own = append(own, contents.Kind)
		}
		return isOwn
	})
	covered := now.Before(s.until) && containsAll(s.kinds, own) && containsAll(s.asked, fact.Asked)
	if covered && len(fact.Contents) == 0 {
		return nil
	}
	if covered || len(own) == 0 {
		return r.recorder.write(ctx, r.actor, fact)
	}
	if slices.ContainsFunc(own, func(kind domain.ContentKind) bool { return slices.Contains(inEvents, kind) }) {
		own = append(own, inEvents...)
	}
	kinds := union(s.kinds, own)
	scope := &domain.ReadScope{Queues: s.Queues, Types: s.Types, EventsFrom: it.position, Seconds: int(scopeTime.Seconds())}
	for _, kind := range kinds {
		fact.Contents = append(fact.Contents, domain.ReadContents{Kind: kind, Scope: scope})
	}
	fact.Asked = union(s.asked, fact.Asked)
	if err := r.recorder.write(ctx, r.actor, fact); err != nil {
		return err
	}
	s.kinds, s.asked, s.until = kinds, fact.Asked, now.Add(scopeTime)
	return nil
}

func containsAll[T comparable](have, want []T) bool {
	return !slices.ContainsFunc(want, func(one T) bool { return !slices.Contains(have, one) })
}

func union[S ~string](a, b []S) []S {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

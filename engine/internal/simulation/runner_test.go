package simulation

import (
	"cmp"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
)

// runner stands for package runner and for the processors.
type runner struct {
	prepared map[string]*plan.Attempt
	tasks    []*task // the processors at work
	stopping bool
}

type task struct {
	*plan.Attempt
	deadline time.Time
	deaf     bool // it finishes its work though its context has ended
}

func (r *run) carryOut(effects *plan.Effects) {
	for _, a := range slices.Concat(effects.Discard, effects.Start) {
		r.require(r.prepared[a.Stream] == a, "%s starts or discards an attempt that it has not prepared", r.name)
		delete(r.prepared, a.Stream)
	}
	for _, a := range effects.Start {
		r.start(a)
	}
	for _, a := range effects.Cancel {
		if i := slices.IndexFunc(r.tasks, func(t *task) bool { return t.Attempt == a }); i >= 0 {
			r.stop(r.tasks[i], domain.Ending{Error: "cancelled"})
		}
	}
	for _, a := range effects.Prepare {
		busy := slices.ContainsFunc(r.tasks, func(t *task) bool { return t.Stream == a.Stream })
		r.require(r.prepared[a.Stream] == nil && !busy, "%s has two attempts in %s", r.name, a.Stream)
		r.prepared[a.Stream] = a
	}
	for _, a := range effects.Fence {
		r.fence(a, domain.NodeDied)
	}
}

func (r *run) start(a *plan.Attempt) {
	timeout := policies[a.Job.Type].Timeout
	t := &task{Attempt: a, deadline: r.now.Add(timeout), deaf: r.oneIn(4)}
	r.tasks = append(r.tasks, t)
	r.checkProcessor(t)
	takes := r.upTo(timeout / pick(r.world, []time.Duration{1, 10, 100, 1000}))
	takes = cmp.Or(r.record.byID[a.Job.ID].takes, takes)
	switch {
	case r.stopping:
		t.deaf = false
		r.stop(t, domain.Ending{Interruption: domain.NodeStopped})
	case r.record.byID[a.Job.ID].killer:
		r.later(takes, func() {
			if slices.Contains(r.tasks, t) {
				r.end("killed by a job", r.upTo(time.Second))
			}
		})
	default:
		r.later(takes, func() { r.finish(t) })
	}
}

// returns reports whether the processor was still at work.
func (r *run) returns(t *task) bool {
	before := len(r.tasks)
	r.tasks = slices.DeleteFunc(r.tasks, func(other *task) bool { return other == t })
	return len(r.tasks) < before
}

func (r *run) stop(t *task, ending domain.Ending) {
	if t.deaf && t.deadline.Sub(r.now) < 5*time.Second {
		return
	}
	r.later(r.upTo(5*ms), func() {
		if r.returns(t) {
			r.ended(t.Attempt, ending)
		}
	})
}

func (r *run) interrupt(cause domain.Interruption) {
	for _, t := range r.tasks {
		r.stop(t, domain.Ending{Interruption: cause})
	}
}

func (r *run) finish(t *task) {
	if !r.returns(t) {
		return
	}
	switch {
	case r.now.Before(r.record.awayUntil[t.Job.Type]):
		ending := domain.Ending{Error: "away", Unavailable: true, Ambiguous: r.oneIn(2)}
		if r.oneIn(3) {
			ending.RetryAt = r.clock().Add(r.upTo(time.Second))
		}
		r.ended(t.Attempt, ending)
	case r.record.byID[t.Job.ID].poison:
		r.ended(t.Attempt, domain.Ending{Error: "away", Unavailable: true, Ambiguous: true})
	case r.stormy && r.weather.errors && r.oneIn(4):
		r.ended(t.Attempt, pick(r.world, []domain.Ending{
			{Error: "failed"}, {Error: "failed"}, {Error: "refused", Permanent: true}, {Error: "cut off", Interruption: domain.DatabaseLost},
		}))
	default:
		r.succeed(t)
	}
}

func (r *run) succeed(t *task) {
	ending := r.success(&t.Job)
	done := work{transacted: !r.weather.flows || r.oneIn(2), followUps: ending.FollowUps}
	r.record.byID[t.Job.ID].done[t.Job.Attempt] = done
	switch {
	case !done.transacted:
		r.ended(t.Attempt, ending)
	case r.losesReply():
		// The commit and the fence that settles it race each other.
		r.call(func() func() {
			r.commit(t.Stream, &t.Job, done.followUps)
			return func() {}
		})
		r.fence(t.Attempt, domain.DatabaseLost)
	default:
		r.call(func() func() {
			if !r.commit(t.Stream, &t.Job, done.followUps) {
				ending = domain.Ending{Error: "fenced"}
			}
			return func() { r.ended(t.Attempt, ending) }
		})
	}
}

func (r *run) fence(a *plan.Attempt, otherwise domain.Interruption) {
	r.call(func() func() {
		ending := domain.Ending{Interruption: otherwise}
		if r.db.fence(a.Stream, &a.Job) {
			r.note("fence finds a commit", r.name)
			ending = domain.Ending{FollowUps: r.db.markers[a.Stream].followUps}
			if ending.FollowUps != nil {
				r.note("follow-ups come from a marker", r.name)
			}
		}
		return func() { r.ended(a, ending) }
	})
}

func (r *run) ended(a *plan.Attempt, ending domain.Ending) {
	r.checkEnding(a, ending)
	r.post(func() { r.plan.Ended(a, ending, r.clock()) })
}

package plan

import (
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

const (
	// maxProbeDelay is the longest that a node leaves an unavailable system alone, unless that asks for more.
	maxProbeDelay = 30 * time.Second
	// quickProbes is how many untried jobs go at a quarter of the first delay, before their delay doubles too.
	quickProbes = 8
	// maxSingledOut is how many refusals one success outweighs. More in a row are an outage again.
	maxSingledOut = 8
)

// outage is what a node knows about the system behind one job type. While that is
// unavailable the type is closed, and one job at a time goes as a probe.
//
// A system that is up may refuse some messages in the words of one that is down. So jobs that it
// has not yet refused probe on a schedule of their own, which the refused ones cannot slow. A job
// that is refused again after others got through is singled out: it does not close the type.
type outage struct {
	since    time.Time // zero while the type is open
	closedBy uuid.UUID
	probe    *Attempt
	refused  probes
	untried  probes

	successes  int // ever
	singledOut int // since the last success
}

// probes is the schedule of one kind of probe.
type probes struct {
	misses int
	next   time.Time
}

// refusal is the last time that a queue's job found its system unavailable.
type refusal struct {
	job       uuid.UUID
	successes int // of the job's type by then
}

func (o *outage) closed() bool { return !o.since.IsZero() }

// admits reports whether a job may go that probes on this schedule.
func (o *outage) admits(p *probes, now time.Time) bool {
	return !o.closed() || (o.probe == nil && !now.Before(p.next))
}

// tryNow lets the next probe go at once.
func (o *outage) tryNow() { o.refused.next, o.untried.next = time.Time{}, time.Time{} }

func (o *outage) start(a *Attempt, last refusal) {
	a.refusedBefore = last.job == a.Job.ID
	a.overtaken = a.refusedBefore && !o.closed() && o.successes > last.successes
	if o.closed() && o.probe == nil {
		o.probe = a
	}
}

// end learns from an attempt whether the system is there, and completes the attempt's ending.
func (o *outage) end(a *Attempt, policy *domain.Policy, now time.Time) {
	probed := o.probe == a
	if probed {
		o.probe = nil
	}
	end := a.ending
	switch {
	case end.Unavailable && o.singlesOut(a):
		o.singledOut++
		end.Unavailable = !end.Ambiguous
	case end.Unavailable:
		o.miss(a, probed, policy, now)
	case end.Interruption != "" || a.cancelled:
	default:
		if probed {
			o.since = time.Time{}
			o.refused, o.untried = probes{}, probes{}
		}
		if end.Error == "" && !o.closed() {
			o.successes++
			o.singledOut = 0
		}
	}
}

// singlesOut reports whether a refusal concerns the job alone. One that asks for a pause never does.
func (o *outage) singlesOut(a *Attempt) bool {
	return a.overtaken && !o.closed() && a.ending.RetryAt.IsZero() && o.singledOut < maxSingledOut
}

func (o *outage) miss(a *Attempt, probed bool, policy *domain.Policy, now time.Time) {
	delay := func(misses int) time.Duration { return min(policy.Delay(a.Job.ID, misses), maxProbeDelay) }
	closes := !o.closed()
	if closes {
		o.since = now
	}
	o.closedBy = a.Job.ID
	if closes || (probed && a.refusedBefore) {
		o.refused.misses++
		o.refused.next = now.Add(delay(o.refused.misses))
	}
	if closes || (probed && !a.refusedBefore) {
		o.untried.misses++
		wait := delay(1) / 4
		if o.untried.misses > quickProbes {
			wait = delay(o.untried.misses - quickProbes)
		}
		o.untried.next = now.Add(wait)
	}
	asked := a.ending.RetryAt
	o.refused.next = later(o.refused.next, asked)
	o.untried.next = later(o.untried.next, asked)
	a.ending.RetryAt = later(o.refused.next, now)
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// sooner takes the zero time for never.
func sooner(a, b time.Time) time.Time {
	if a.IsZero() || (!b.IsZero() && b.Before(a)) {
		return b
	}
	return a
}

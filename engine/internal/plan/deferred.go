package plan

import "time"

// deferTime is how long a plan does without the deferred queues, and then again while it is busy.
const deferTime = time.Second

// deferred is the blocked queues that a load has left out, so that the others need not wait while
// their many jobs are read. Nothing is decided for them, and nothing can be due in them. The plan
// is loaded whole as soon as anything but a submission concerns one, or it has the time.
type deferred struct {
	queues map[string]bool
	until  time.Time
	wanted bool
}

// MayDefer reports whether the load that Wants asks for may leave queues out.
func (p *Plan) MayDefer() bool { return !p.deferred.wanted }

// Defer leaves a queue out of a load. It must hold no unit, and its head must wait for an operator.
func (p *Plan) Defer(queue string) { p.deferred.queues[queue] = true }

func (p *Plan) wantFullLoad() { p.stale, p.deferred.wanted = true, true }

func (p *Plan) watchDeferred(now time.Time) {
	d := &p.deferred
	switch {
	case len(d.queues) == 0 || p.draining:
		return
	case d.until.After(now):
	case d.until.IsZero() || p.records.granted < idleAllowance:
		d.until = now.Add(deferTime)
	default:
		p.wantFullLoad()
		return
	}
	p.wakeBy(d.until)
}

package plan

import "time"

// asideTime is how long a plan does without the queues that were set aside, and then again while it is busy.
const asideTime = time.Second

// aside is the blocked queues that a load has left out, so that the others need not wait while
// their many jobs are read. Nothing is decided for them, and nothing can be due in them. The plan
// is loaded whole as soon as anything but a submission concerns one, or it has the time.
type aside struct {
	queues map[string]bool
	until  time.Time
	wanted bool
}

// MaySetAside reports whether the load that Wants asks for may leave queues out.
func (p *Plan) MaySetAside() bool { return !p.aside.wanted }

// SetAside leaves a queue out of a load. It must hold no unit, and its head must wait for an operator.
func (p *Plan) SetAside(queue string) { p.aside.queues[queue] = true }

func (p *Plan) wantWhole() { p.stale, p.aside.wanted = true, true }

func (p *Plan) watchAside(now time.Time) {
	a := &p.aside
	switch {
	case len(a.queues) == 0 || p.draining:
		return
	case a.until.After(now):
	case a.until.IsZero() || p.records.granted < idleAllowance:
		a.until = now.Add(asideTime)
	default:
		p.wantWhole()
		return
	}
	p.wakeBy(a.until)
}

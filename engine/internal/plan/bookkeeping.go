package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// JobQueued and JobDispatched cost least when they share the commit that starts
// their job. For a job that has to wait they are written after a short while, out
// of an allowance per window. That shrinks while the node has real work to do, and
// then doubles with each quiet window, so that a short lull brings no flood.
const (
	window        = 100 * time.Millisecond
	busyStarts    = 10 // in a window
	busyAllowance = 50 // events
	idleAllowance = 5000
	busyWrites    = 2000 // in flight
)

// bookkeeping is the lanes whose waiting jobs lack such events.
type bookkeeping struct {
	owed      fifo[owed]
	granted   int // for this window
	allowance int // what is left of that
	windowEnd time.Time
	started   int // workers.started when the window began
}

type owed struct {
	lane  *lane
	since time.Time
}

// note settles a lane's allowance after a step, and lines the lane up if it needs more.
func (b *bookkeeping) note(l *lane, step *domain.Step, now time.Time) {
	since := now
	if l.record > 0 {
		b.allowance += max(0, l.record-len(step.Events))
		l.record, since = 0, time.Time{} // it has done its waiting
	}
	if step.Unrecorded && !l.unrecorded {
		l.unrecorded = true
		b.owed.push(owed{l, since})
	}
}

func (p *Plan) catchUpRecords(now time.Time) {
	b := &p.records
	if !now.Before(b.windowEnd) {
		switch {
		case now.Sub(b.windowEnd) > time.Second:
			b.granted = idleAllowance
		case p.workers.started-b.started >= busyStarts:
			b.granted = busyAllowance
		default:
			b.granted = min(2*b.granted, idleAllowance)
		}
		b.allowance, b.windowEnd, b.started = b.granted, now.Add(window), p.workers.started
	}
	for b.owed.len() > 0 {
		due := b.owed.front().since.Add(window)
		if b.allowance <= 0 || len(p.writes.inFlight) >= busyWrites {
			due = b.windowEnd
		}
		if due.After(now) {
			p.wakeBy(due)
			return
		}
		l := b.owed.pop().lane
		if l.unrecorded = false; l.queue.Len() > 0 && l.record == 0 {
			l.record = min(b.allowance, l.queue.Len()+1)
			b.allowance -= l.record
			p.advance(l, now)
		}
	}
}

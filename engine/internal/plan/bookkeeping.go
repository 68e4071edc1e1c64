package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// JobQueued and JobDispatched cost least when they share the commit that starts
// their job. For a job that has to wait they are written after a short while, out
// of an allowance per window that shrinks while the node has real work to do.
const (
	window        = 100 * time.Millisecond
	busyStarts    = 50 // in a window
	busyAllowance = 50 // events
	idleAllowance = 5000
	busyWrites    = 2000 // in flight
)

// bookkeeping is the lanes whose waiting jobs lack such events.
type bookkeeping struct {
	owed      fifo[owed]
	allowance int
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
		if b.allowance = idleAllowance; p.workers.started-b.started >= busyStarts {
			b.allowance = busyAllowance
		}
		b.windowEnd, b.started = now.Add(window), p.workers.started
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

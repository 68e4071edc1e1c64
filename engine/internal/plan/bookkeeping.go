package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// JobQueued and JobDispatched cost least when they share the commit that starts
// their job. For a job that has to wait they are written after a short while, out
// of an allowance per window. That shrinks while the node has real work to do, and
// then doubles with each idle window, so that a short lull brings no flood.
const (
	window        = 100 * time.Millisecond
	busyStarts    = 10 // in a window
	busyAllowance = 50 // events
	idleAllowance = 5000
	busyWrites    = 2000 // in flight
)

// bookkeeping is the queues whose waiting jobs lack such events.
type bookkeeping struct {
	owed      fifo[owed]
	granted   int // for this window
	allowance int // what is left of that
	windowEnd time.Time
	started   int // workers.started when the window began
}

type owed struct {
	queue *queueState
	since time.Time
}

// note settles a queue's allowance after a step, and lines the queue up if it needs more.
func (b *bookkeeping) note(q *queueState, step *domain.Step, now time.Time) {
	since := now
	if q.record > 0 {
		b.allowance += max(0, q.record-len(step.Events))
		q.record, since = 0, time.Time{} // it has done its waiting
	}
	if step.Unrecorded && !q.unrecorded {
		q.unrecorded = true
		b.owed.push(owed{q, since})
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
		b.allowance = b.granted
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
		q := b.owed.pop().queue
		q.unrecorded = false
		if q.jobs.Len() > 0 && q.record == 0 {
			q.record = min(b.allowance, q.jobs.Len()+1)
			b.allowance -= q.record
			p.advance(q, now)
		}
	}
}

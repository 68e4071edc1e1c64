package plan

import (
	"time"

	"github.com/jobledger/jobledger/internal/cluster/turns"
)

// commitWait is how long free workers wait for a queue whose turn has come while its commit is in flight.
const commitWait = 50 * time.Millisecond

// awaited is such a queue. If it were passed, its worker would go to another priority for the length of a job.
type awaited struct {
	queue *queueState
	until time.Time
}

func (a *awaited) holds(q *queueState, now time.Time) bool {
	if a.queue != q {
		*a = awaited{q, now.Add(commitWait)}
	}
	return now.Before(a.until)
}

// startable returns the priorities of which the type has a job that could take a free worker.
func (w *workers) startable(t *typeState, now time.Time) turns.Waiting {
	if t.waiting() == 0 || !t.hasRoom() || w.atShare(t) {
		return 0
	}
	return t.admitted(now)
}

// bestRank returns the rank whose turn it is among all types, and the priorities that could start.
func (w *workers) bestRank(now time.Time) (best turns.Rank, all turns.Waiting) {
	for _, t := range w.listed {
		if waiting := w.startable(t, now); waiting != 0 {
			best = max(best, t.passed.Next(waiting))
			all |= waiting
		}
	}
	return best, all
}

// hasTurn reports whether a worker is free and no other queue has a better claim to it.
func (w *workers) hasTurn(q *queueState, t *typeState, before *Attempt, now time.Time) bool {
	switch {
	case w.free() <= 0 || w.suspects.isolation.blocksOthers():
		return false
	case q.workerTurn:
		return true
	case w.liningUp:
		return false
	}
	goesOn := keepsWorker(before)
	if goesOn && !w.ranked {
		return true
	}
	own := t.passed.Next(turns.Waiting(0).With(q.priority))
	if _, large := w.memory.next(w.listed); large > own {
		return false
	}
	best, _ := w.bestRank(now)
	return own > best || (own == best && goesOn)
}

// nextInLine takes the queue whose turn it is from its line, or returns nil.
func (w *workers) nextInLine(now time.Time) *queueState {
	best, all := w.bestRank(now)
	if best == 0 {
		return nil
	}
	priority := best.Priority()
	next := w.next.Of(priority)
	for ; ; *next++ {
		t := w.listed[*next%len(w.listed)]
		if t.passed.Next(w.startable(t, now)) != best {
			continue
		}
		line := t.line(priority, now)
		if q := line.front(); all.Mixed() && q.writing && q.waiting == line && w.awaited.holds(q, now) {
			return nil
		}
		w.awaited = awaited{}
		*next++
		q := t.take(line, priority)
		q.leave(line)
		return q
	}
}

// leave gives a queue its turn once it has been taken from a line. If it waits in
// another line by now, its head or its priority has changed, and its turn comes there.
func (q *queueState) leave(line *fifo[*queueState]) {
	if q.waiting == line {
		q.waiting, q.workerTurn = nil, true
	}
}

// countStart counts a start that is about to be made against the less urgent queues that could have had it.
func (w *workers) countStart(own *typeState, a *Attempt, now time.Time) {
	if !w.ranked {
		return
	}
	own.passed.Served(a.Priority)
	w.memory.countStart(own, a, w.listed)
	for _, t := range w.listed {
		t.passed.Pass(a.Priority, w.startable(t, now))
	}
}

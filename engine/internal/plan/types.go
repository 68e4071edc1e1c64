package plan

import (
	"cmp"
	"math"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// typeState is one job type's lines for a worker, and what the type holds.
type typeState struct {
	jobType string
	policy  domain.Policy
	untried fifo[*queueState]
	refused fifo[*queueState] // their heads have found the type's system unavailable
	large   fifo[largeJob]
	busy    int
	bytes   int64
	permits permits
	outage  outage
}

// waiting is how many queues wait for a worker.
func (t *typeState) waiting() int { return t.untried.len() + t.refused.len() }

// hasRoom reports whether the type's own limits allow another job.
func (t *typeState) hasRoom() bool {
	return t.permits.available() && (t.policy.NodeConcurrency == 0 || t.busy < t.policy.NodeConcurrency)
}

// open reports whether neither the type's limits nor an outage keep a queue's head from starting.
func (t *typeState) open(q *queueState, job *domain.Job, now time.Time) bool {
	probes := &t.outage.untried
	if q.refusal.job == job.ID {
		probes = &t.outage.refused
	}
	return t.hasRoom() && t.outage.admits(probes, now)
}

// next returns the line whose turn it is, or nil if all are empty or closed.
// The refused jobs came first, but an untried one makes the better probe.
func (t *typeState) next(now time.Time) *fifo[*queueState] {
	untried := t.untried.len() > 0 && t.outage.admits(&t.outage.untried, now)
	refused := t.refused.len() > 0 && t.outage.admits(&t.outage.refused, now)
	switch {
	case untried && (!refused || t.outage.closed()):
		return &t.untried
	case refused:
		return &t.refused
	}
	return nil
}

// take removes the queue whose turn it is from a line. Probes come from both ends
// in turn, since messages that a system refuses tend to arrive together.
func (t *typeState) take(line *fifo[*queueState]) *queueState {
	if line == &t.untried && t.outage.untried.misses%2 == 1 {
		return line.popLast()
	}
	return line.pop()
}

// wanted is how many waiting jobs this node could start, given the permits.
func (t *typeState) wanted(now time.Time) int {
	if t.next(now) == nil {
		return 0
	}
	jobs := min(t.waiting(), cmp.Or(t.policy.NodeConcurrency, math.MaxInt)-t.busy)
	if t.outage.closed() {
		return min(jobs, 1)
	}
	return jobs
}

func (t *typeState) enqueue(q *queueState, job *domain.Job) domain.Admission {
	line := &t.untried
	if q.refusal.job == job.ID {
		line = &t.refused
	}
	if q.waiting != line {
		q.waiting = line
		line.push(q)
	}
	return domain.NotYet
}

// wakeAt is when a waiting job may next go as a probe; zero if none waits for that.
func (t *typeState) wakeAt(now time.Time) (at time.Time) {
	if t.untried.len() > 0 && t.outage.untried.next.After(now) {
		at = t.outage.untried.next
	}
	if t.refused.len() > 0 && t.outage.refused.next.After(now) {
		at = sooner(at, t.outage.refused.next)
	}
	return at
}

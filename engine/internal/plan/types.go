package plan

import (
	"cmp"
	"math"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/turns"
)

// typeState is one job type's lines for a worker, and what the type holds.
type typeState struct {
	jobType string
	policy  domain.Policy
	untried lines[*queueState]
	refused lines[*queueState] // their heads have found the type's system unavailable
	large   lines[largeJob]
	busy    int
	bytes   int64
	permits permits
	outage  outage
	early   early

	passed      turns.Counter // for a worker
	passedLarge turns.Counter // for memory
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

// admitted returns the priorities that have a line which is neither empty nor closed.
func (t *typeState) admitted(now time.Time) (waiting turns.Waiting) {
	if t.outage.admits(&t.outage.untried, now) {
		waiting = t.untried.waiting()
	}
	if t.outage.admits(&t.outage.refused, now) {
		waiting |= t.refused.waiting()
	}
	return waiting
}

// line returns the line whose turn it is, for a priority that is admitted.
// The refused jobs came first, but an untried one makes the better probe.
func (t *typeState) line(p domain.Priority, now time.Time) *fifo[*queueState] {
	untried := t.untried.Of(p).len() > 0 && t.outage.admits(&t.outage.untried, now)
	refused := t.refused.Of(p).len() > 0 && t.outage.admits(&t.outage.refused, now)
	if untried && (!refused || t.outage.closed()) {
		return t.untried.Of(p)
	}
	return t.refused.Of(p)
}

// take removes the queue whose turn it is from a line. Probes come from both ends
// in turn, since messages that a system refuses tend to arrive together.
func (t *typeState) take(line *fifo[*queueState], p domain.Priority) *queueState {
	if line == t.untried.Of(p) && t.outage.untried.misses%2 == 1 {
		return line.popLast()
	}
	return line.pop()
}

// wanted returns the most urgent priority that waits, and how many jobs of it this node could start, given the permits.
func (t *typeState) wanted(now time.Time) (p domain.Priority, jobs int) {
	p = t.admitted(now).MostUrgent()
	if p == 0 {
		return 0, 0
	}
	jobs = min(t.untried.Of(p).len()+t.refused.Of(p).len(), cmp.Or(t.policy.NodeConcurrency, math.MaxInt)-t.busy)
	if t.outage.closed() {
		return p, min(jobs, 1)
	}
	return p, jobs
}

func (t *typeState) enqueue(q *queueState, job *domain.Job) domain.Admission {
	line := t.untried.Of(q.priority)
	if q.refusal.job == job.ID {
		line = t.refused.Of(q.priority)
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

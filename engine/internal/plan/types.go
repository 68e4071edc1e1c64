package plan

import (
	"cmp"
	"math"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// gate is one job type's lines for a worker, and what the type holds.
type gate struct {
	jobType string
	policy  domain.Policy
	untried fifo[*lane]
	refused fifo[*lane] // their heads have found the type's system unavailable
	large   fifo[largeJob]
	busy    int
	bytes   int64
	permits permits
	outage  outage
}

// waiting is how many lanes wait for a worker.
func (g *gate) waiting() int { return g.untried.len() + g.refused.len() }

// hasRoom reports whether the type's own limits allow another job.
func (g *gate) hasRoom() bool {
	return g.permits.available() && (g.policy.NodeConcurrency == 0 || g.busy < g.policy.NodeConcurrency)
}

// open reports whether neither the type's limits nor an outage keep a lane's head from starting.
func (g *gate) open(l *lane, job *domain.Job, now time.Time) bool {
	probes := &g.outage.untried
	if l.refusal.job == job.ID {
		probes = &g.outage.refused
	}
	return g.hasRoom() && g.outage.admits(probes, now)
}

// next returns the line whose turn it is, or nil if all are empty or closed.
// The refused jobs came first, but an untried one makes the better probe.
func (g *gate) next(now time.Time) *fifo[*lane] {
	untried := g.untried.len() > 0 && g.outage.admits(&g.outage.untried, now)
	refused := g.refused.len() > 0 && g.outage.admits(&g.outage.refused, now)
	switch {
	case untried && (!refused || g.outage.closed()):
		return &g.untried
	case refused:
		return &g.refused
	}
	return nil
}

// take removes the lane whose turn it is from a line. Probes come from both ends
// in turn, since messages that a system refuses tend to arrive together.
func (g *gate) take(line *fifo[*lane]) *lane {
	if line == &g.untried && g.outage.untried.misses%2 == 1 {
		return line.popLast()
	}
	return line.pop()
}

// wanted is how many waiting jobs this node could start, given the permits.
func (g *gate) wanted(now time.Time) int {
	if g.next(now) == nil {
		return 0
	}
	jobs := min(g.waiting(), cmp.Or(g.policy.NodeConcurrency, math.MaxInt)-g.busy)
	if g.outage.closed() {
		return min(jobs, 1)
	}
	return jobs
}

func (g *gate) lineUp(l *lane, job *domain.Job) domain.Admission {
	line := &g.untried
	if l.refusal.job == job.ID {
		line = &g.refused
	}
	if l.waiting != line {
		l.waiting = line
		line.push(l)
	}
	return domain.NotYet
}

// wakeAt is when a waiting job may next go as a probe; zero if none waits for that.
func (g *gate) wakeAt(now time.Time) (at time.Time) {
	if g.untried.len() > 0 && g.outage.untried.next.After(now) {
		at = g.outage.untried.next
	}
	if g.refused.len() > 0 && g.outage.refused.next.After(now) {
		at = sooner(at, g.outage.refused.next)
	}
	return at
}

package plan

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

// A queue may keep its worker for a short run of jobs while others wait, since the
// end of one job and the start of the next then share a commit.
const (
	streakJobs = 8
	streakTime = 50 * time.Millisecond
)

// maxProbeDelay is the longest that a node leaves an unavailable system alone, unless that asks for more.
const maxProbeDelay = 30 * time.Second

type streak struct {
	jobs  int
	since time.Time
}

// workers decides which queue gets the node's next free worker. Job types take
// turns, and within a type the queues go first come, first served.
type workers struct {
	busy     int // processors at work, or about to be
	live     int // attempts whose endings are not yet durable
	started  int // ever
	policies map[string]domain.Policy
	gates    map[string]*gate
	turns    []*gate
	next     int
	quiet    quiet
}

// gate is one job type's line for a worker.
type gate struct {
	jobType string
	policy  domain.Policy
	waiting fifo[*lane]
	busy    int
	permits permits
	// While the system behind the type is unavailable, one job at a time goes as a probe.
	misses   int
	probeAt  time.Time
	probe    *Attempt
	closedAt time.Time
	closedBy uuid.UUID
}

// room is how many more of the type's jobs this node may start, given the permits.
func (g *gate) room(now time.Time) int {
	room := cmp.Or(g.policy.NodeConcurrency, math.MaxInt) - g.busy
	switch {
	case g.misses == 0:
		return room
	case g.probe == nil && !now.Before(g.probeAt):
		return min(room, 1)
	}
	return 0
}

func (g *gate) open(now time.Time) bool { return g.permits.available() && g.room(now) > 0 }

func (g *gate) lineUp(l *lane) domain.Admission {
	if l.waiting != g {
		l.waiting = g
		g.waiting.push(l)
	}
	return domain.NotYet
}

func (w *workers) gate(jobType string) *gate {
	g := w.gates[jobType]
	if g == nil {
		policy := w.policies[jobType]
		g = &gate{jobType: jobType, policy: policy, permits: permits{resources: policy.Resources}}
		w.gates[jobType], w.turns = g, append(w.turns, g)
	}
	return g
}

func (w *workers) forgetWaiting() {
	for _, g := range w.turns {
		g.waiting = fifo[*lane]{}
	}
	for w.quiet.waiting.len() > 0 {
		w.quiet.pop()
	}
}

// admit answers a job that could start, and lines its lane up if it may not yet.
// Before is the lane's attempt that has just ended, if any.
func (w *workers) admit(l *lane, job *domain.Job, before *Attempt, concurrency int, now time.Time) domain.Admission {
	g := w.gate(job.Type)
	switch {
	case l.suspect != nil:
		return domain.NotYet
	case job.Deaths > 0 && g.open(now):
		return w.quiet.admit(l, g, w.live, w.busy < concurrency, now)
	}
	mayPass := l.summoned || (before != nil && before.streak.jobs < streakJobs && now.Sub(before.streak.since) < streakTime)
	if w.busy < concurrency && g.open(now) && !w.quiet.hushed() && (mayPass || !w.contended(now)) {
		return domain.Admitted
	}
	return g.lineUp(l)
}

func (w *workers) contended(now time.Time) bool {
	return slices.ContainsFunc(w.turns, func(g *gate) bool { return g.waiting.len() > 0 && g.open(now) })
}

// summon picks the lane whose turn it is, or nil if nobody can start.
func (w *workers) summon(concurrency int, now time.Time) *lane {
	if w.busy >= concurrency {
		return nil
	}
	if l := w.quiet.summon(w.live); l != nil || w.quiet.hushed() {
		return l
	}
	for range w.turns {
		g := w.turns[w.next%len(w.turns)]
		if w.next++; g.waiting.len() > 0 && g.open(now) {
			l := g.waiting.pop()
			if l.waiting == g { // otherwise its head has changed, and its turn comes elsewhere
				l.waiting, l.summoned = nil, true
			}
			return l
		}
	}
	return nil
}

func (w *workers) wakeAt(now time.Time) time.Time {
	at := w.quiet.deadline()
	for _, g := range w.turns {
		if g.misses > 0 && g.waiting.len() > 0 && g.probeAt.After(now) && (at.IsZero() || g.probeAt.Before(at)) {
			at = g.probeAt
		}
	}
	return at
}

func (w *workers) start(a, before *Attempt, now time.Time) {
	w.busy, w.live, w.started = w.busy+1, w.live+1, w.started+1
	if a.streak = (streak{1, now}); before != nil {
		a.streak = streak{before.streak.jobs + 1, before.streak.since}
	}
	g := w.gate(a.Job.Type)
	g.permits.take()
	if g.busy++; g.misses > 0 && g.probe == nil {
		g.probe = a
	}
	if a.Job.Deaths > 0 {
		w.quiet.start(a, now)
	}
}

// unstart takes back a start that was never written.
func (w *workers) unstart(a *Attempt) {
	w.busy--
	g := w.gate(a.Job.Type)
	g.permits.putBack()
	if g.busy--; g.probe == a {
		g.probe = nil
	}
	w.retire(a)
}

// end frees an attempt's worker, and learns from it whether its type's system is there.
func (w *workers) end(a *Attempt, now time.Time) {
	g := w.gate(a.Job.Type)
	w.busy, g.busy = w.busy-1, g.busy-1
	g.permits.release()
	probed := g.probe == a
	if probed {
		g.probe = nil
	}
	switch {
	case a.ending.Unavailable:
		g.closedBy = a.Job.ID
		if g.misses == 0 {
			g.closedAt = now
		}
		if g.misses == 0 || probed {
			g.misses++
			g.probeAt = now.Add(min(g.policy.Delay(a.Job.ID, g.misses), maxProbeDelay))
		}
		if a.ending.RetryAt.After(g.probeAt) {
			g.probeAt = a.ending.RetryAt
		}
		if a.ending.RetryAt = g.probeAt; g.probeAt.Before(now) {
			a.ending.RetryAt = now
		}
	case probed && a.ending.Interruption == "" && !a.cancelled:
		g.misses = 0
	}
}

func (w *workers) retire(a *Attempt) {
	w.live--
	w.quiet.retire(a)
}

package plan

import (
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
)

// A queue may keep its worker for a short run of jobs while others wait, since the
// end of one job and the start of the next then share a commit.
const (
	streakJobs = 8
	streakTime = 50 * time.Millisecond
)

type streak struct {
	jobs  int
	since time.Time
}

// workers decides which queue gets the node's next free worker. Job types take
// turns, and within a type the queues go first come, first served.
type workers struct {
	capacity int
	busy     int // processors at work, or about to be
	live     int // attempts whose endings are not yet durable
	started  int // ever
	policies map[string]domain.Policy
	gates    map[string]*gate
	turns    []*gate
	next     int
	memory   memory
	suspects suspects
}

func newWorkers(config Config) workers {
	return workers{
		capacity: config.Concurrency, policies: config.Policies, gates: map[string]*gate{},
		memory: memory{budget: config.Memory}, suspects: suspects{groupSize: GroupSize(config.Concurrency)},
	}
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
		g.untried, g.refused, g.large = fifo[*lane]{}, fifo[*lane]{}, fifo[largeJob]{}
	}
	w.memory.waiting = 0
	w.suspects.forgetWaiting()
}

func (w *workers) free() int { return w.capacity - w.busy }

func (w *workers) atShare(g *gate) bool { return attempt.AtShare(g.busy, w.free(), w.capacity) }

// admit answers a job that could start, and lines its lane up if it may not yet.
// Before is the lane's attempt that has just ended, if any.
func (w *workers) admit(l *lane, job *domain.Job, before *Attempt, now time.Time) domain.Admission {
	if l.suspect != nil {
		return domain.NotYet
	}
	g := w.gate(job.Type)
	if !g.open(l, job, now) || w.atShare(g) {
		return g.lineUp(l, job)
	}
	if job.Deaths == 0 && !w.hasTurn(l, before, now) {
		return g.lineUp(l, job)
	}
	switch {
	case !w.memory.admit(l, job, g, w.turns):
		return domain.NotYet
	case job.Deaths > 0:
		return w.suspects.admit(l, job, g, w.live, w.free() > 0, now)
	}
	return domain.Admitted
}

// hasTurn reports whether a worker is free and no other lane has a better claim to it.
func (w *workers) hasTurn(l *lane, before *Attempt, now time.Time) bool {
	if w.free() <= 0 || w.suspects.quiet.hushed() {
		return false
	}
	if l.summoned || (before != nil && before.streak.jobs < streakJobs && now.Sub(before.streak.since) < streakTime) {
		return true
	}
	return !slices.ContainsFunc(w.turns, func(g *gate) bool { return w.line(g, now) != nil })
}

// line returns the type's line from which a job could start, or nil.
func (w *workers) line(g *gate, now time.Time) *fifo[*lane] {
	if !g.hasRoom() || w.atShare(g) {
		return nil
	}
	return g.next(now)
}

// summon picks the lane whose turn it is, or nil if nobody can start.
func (w *workers) summon(now time.Time) *lane {
	if w.free() <= 0 {
		return nil
	}
	if l := w.suspects.summon(w.live); l != nil || w.suspects.quiet.hushed() {
		return l
	}
	if l := w.memory.summon(w.turns); l != nil {
		return l
	}
	for range w.turns {
		g := w.turns[w.next%len(w.turns)]
		w.next++
		line := w.line(g, now)
		if line == nil {
			continue
		}
		l := g.take(line)
		if l.waiting == line { // otherwise its head has changed, and its turn comes elsewhere
			l.waiting, l.summoned = nil, true
		}
		return l
	}
	return nil
}

func (w *workers) wakeAt(now time.Time) time.Time {
	at := w.suspects.quiet.deadline()
	for _, g := range w.turns {
		if g.outage.closed() {
			at = sooner(at, g.wakeAt(now))
		}
	}
	return at
}

func (w *workers) start(l *lane, a, before *Attempt, now time.Time) {
	w.busy++
	w.live++
	w.started++
	a.streak = streak{1, now}
	if before != nil {
		a.streak = streak{before.streak.jobs + 1, before.streak.since}
	}
	g := w.gate(a.Job.Type)
	g.busy++
	g.permits.take()
	g.outage.start(a, l.refusal)
	w.memory.charge(g, w.memory.cost(g, &a.Job))
	if a.Job.Deaths > 0 {
		w.suspects.start(a, now)
	}
}

// unstart takes back a start that was never written.
func (w *workers) unstart(a *Attempt) {
	g := w.release(a)
	g.permits.putBack()
	if g.outage.probe == a {
		g.outage.probe = nil
	}
	w.retire(a)
}

// end frees an attempt's worker, and learns from it whether its type's system is there.
func (w *workers) end(l *lane, a *Attempt, now time.Time) {
	g := w.release(a)
	g.permits.release()
	if a.ending.Unavailable {
		l.refusal = refusal{a.Job.ID, g.outage.successes}
	}
	g.outage.end(a, &g.policy, now)
}

// release frees an attempt's worker and memory, and returns its gate.
func (w *workers) release(a *Attempt) *gate {
	g := w.gate(a.Job.Type)
	w.busy--
	g.busy--
	w.memory.charge(g, -w.memory.cost(g, &a.Job))
	return g
}

func (w *workers) retire(a *Attempt) {
	w.live--
	w.suspects.retire(a)
}

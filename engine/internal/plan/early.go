package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// A job's start is durable before its processor is called. If each worker waited for that commit, a flood of
// quick jobs would leave the workers idle most of the time. So such jobs are started early: the commit is
// written while all workers are still busy, and the attempt takes the next worker that its type frees.
const (
	paceWindow = 50 * time.Millisecond
	// defaultFlood is Config.Flood if that is zero: 500 jobs a second.
	defaultFlood = 25
	// A job is started between these times before its expected turn. The first allows for jobs that end in clumps.
	minLead, maxLead  = 5 * time.Millisecond, 100 * time.Millisecond
	maxEarlyPerWorker = 4
	maxEarly          = 256
	// MaxEarlyWait is how long an early start waits for a worker. After that it is interrupted, and its job lines up again.
	MaxEarlyWait = 250 * time.Millisecond
)

// early is a job type's attempts that have no worker yet.
type early struct {
	count   int            // with those whose start is not yet durable
	durable fifo[*Attempt] // the others
	pace    pace
}

// pace measures a job type over a window, and so decides how many early starts it gets in the next.
type pace struct {
	until     time.Time
	successes int
	starts    int
	writing   time.Duration // that those starts took, in all
	allowed   int
}

// roll begins a new window if it is time. It allows about as many early starts as jobs end during two commits.
func (p *pace) roll(w *workers, now time.Time) {
	if now.Before(p.until) {
		return
	}
	next := pace{until: now.Add(paceWindow)}
	if p.successes >= w.flood && p.starts > 0 && now.Sub(p.until) < paceWindow {
		lead := min(minLead+2*p.writing/time.Duration(p.starts), maxLead)
		next.allowed = min(1+int(time.Duration(p.successes)*lead/paceWindow), maxEarlyPerWorker*w.capacity, maxEarly)
	}
	*p = next
}

// hasWorker reports whether the type may take a free worker.
func (w *workers) hasWorker(t *typeState) bool { return w.free() > 0 && !w.atShare(t) }

// mayStartEarly reports whether the type is in a flood that nothing else competes with. Early starts take the
// workers that their type frees, so they must stop as soon as another type, priority or suspect wants one.
func (w *workers) mayStartEarly(t *typeState, p domain.Priority, now time.Time) bool {
	pace := &t.early.pace
	if t.early.count >= pace.allowed || now.Sub(pace.until) >= paceWindow {
		return false
	}
	limited := len(t.policy.Resources) > 0 || t.policy.NodeConcurrency > 0 || t.outage.closed()
	if limited || w.liningUp || w.suspects.count() > 0 || w.memory.waiting > 0 {
		return false
	}
	if t.refused.len() > 0 || t.untried.waiting().With(p).Mixed() {
		return false
	}
	for _, other := range w.listed {
		if other != t && other.hasRoom() && other.admitted(now) != 0 {
			return false
		}
	}
	return true
}

// admitsEarly reports whether a queue whose type has no worker to take may start all the same.
func (w *workers) admitsEarly(q *queueState, job *domain.Job, t *typeState, before *Attempt, now time.Time) bool {
	itsTurn := q.workerTurn || keepsWorker(before)
	return itsTurn && job.Deaths == 0 && w.mayStartEarly(t, q.priority, now)
}

// nextEarly takes the queue that may start early from its line, or returns nil.
func (w *workers) nextEarly(now time.Time) *queueState {
	for _, t := range w.listed {
		if t.early.pace.allowed == 0 || t.untried.len() == 0 || w.hasWorker(t) {
			continue
		}
		priority := t.untried.waiting().MostUrgent()
		line := t.untried.Of(priority)
		if head := line.front().jobs.Head(); !w.mayStartEarly(t, priority, now) || (head != nil && head.Deaths > 0) {
			continue
		}
		q := line.pop()
		q.leave(line)
		return q
	}
	return nil
}

// fillEarly starts jobs early for as long as the queues that it picks do start.
func (p *Plan) fillEarly(now time.Time) {
	for started := -1; started < p.workers.started && !p.draining; {
		started = p.workers.started
		if q := p.workers.nextEarly(now); q != nil {
			p.advance(q, now)
		}
	}
}

// handOut gives out the attempts whose starts have become durable, and the early ones for which there is a worker by now.
func (p *Plan) handOut(now time.Time) {
	w := &p.workers
	for _, a := range p.landed {
		t := w.typeState(a.Job.Type)
		t.early.pace.roll(w, now)
		t.early.pace.starts++
		t.early.pace.writing += now.Sub(a.since)
		a.since = now
		if a.early {
			t.early.durable.push(a)
		} else {
			p.call(t, a, now)
		}
	}
	clear(p.landed)
	p.landed = p.landed[:0]
	for _, t := range w.listed {
		p.handOutEarly(t, now)
	}
}

func (p *Plan) handOutEarly(t *typeState, now time.Time) {
	for line := &t.early.durable; line.len() > 0; line.pop() {
		a := line.front()
		deadline := a.since.Add(MaxEarlyWait)
		wanted := !a.cancelled && !t.outage.closed()
		switch {
		case wanted && p.workers.hasWorker(t):
			a.early = false
			t.early.count--
			p.workers.occupy(t)
			p.call(t, a, now)
		case wanted && now.Before(deadline):
			p.wakeBy(deadline)
			return
		default:
			p.giveBack(t, a, now)
		}
	}
}

// giveBack ends an early attempt whose processor was never called.
func (p *Plan) giveBack(t *typeState, a *Attempt, now time.Time) {
	a.ending = &domain.Ending{Job: a.Job.ID, Attempt: a.Job.Attempt, Interruption: domain.NotCalled}
	p.workers.release(a).permits.release()
	t.early.pace = pace{}
	p.effects.Discard = append(p.effects.Discard, a)
	p.markDirty(p.queues[a.Stream])
	p.wakeBy(now)
}

package plan

import (
	"fmt"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// maxLostConnections is how many attempts in a row may lose their database connection for
// free. The ledger took each one's start, so beyond this the job itself is the cause.
const maxLostConnections = 5

// Ended takes the ending of an attempt that Step gave out to start or to fence.
func (p *Plan) Ended(a *Attempt, end domain.Ending, now time.Time) {
	end.Job, end.Attempt = a.Job.ID, a.Job.Attempt
	q := p.queues[a.Stream]
	q.lostConnections++
	if end.Interruption != domain.DatabaseLost {
		q.lostConnections = 0
	} else if q.lostConnections > maxLostConnections {
		end.Interruption = ""
		end.Summary = fmt.Sprintf("the job's database connection was lost %d times in a row", q.lostConnections)
		end.Error = end.Summary + ": " + end.Error
	}
	a.ending = &end
	if !a.foreign {
		p.workers.end(q, a, now)
	}
	p.markDirty(q)
}

// Step decides all that can be decided now.
func (p *Plan) Step(now time.Time) Effects {
	p.handOut(now)
	if !p.stale && p.through >= p.ready {
		for q := p.timers.due(now); q != nil; q = p.timers.due(now) {
			p.markDirty(q)
		}
		p.watchSuspect(now)
		p.takeArrivals(now)
		p.advanceDirty(now)
		p.fill(now)
		p.fillEarly(now)
		p.claim(now)
		p.catchUpRecords(now)
		p.watchDeferred(now)
		p.watchLoad(now)
		p.wakeBy(p.timers.next())
	}
	return p.Flush(now)
}

// advanceDirty looks at the queues to which something has happened. Where priorities are in play, those
// without an attempt line up first, so that no worker goes to a queue only because it is looked at earlier.
func (p *Plan) advanceDirty(now time.Time) {
	dirty := p.dirty
	p.dirty = nil
	if len(dirty) > 1 && slices.ContainsFunc(dirty, func(q *queueState) bool { return !q.jobs.AllNormal() }) {
		p.workers.liningUp = true
		for _, q := range dirty {
			if p.attempts[q.stream] == nil {
				q.dirty = false
				p.advance(q, now)
			}
		}
		p.workers.liningUp = false
	}
	for _, q := range dirty {
		if q.dirty {
			q.dirty = false
			p.advance(q, now)
		}
	}
}

// Flush returns the effects that need no new decision: those of commits that have landed.
func (p *Plan) Flush(now time.Time) Effects {
	p.handOut(now)
	effects := p.effects
	p.effects = Effects{}
	effects.Append = p.writes.takeUnsent()
	return effects
}

// call has the caller run an attempt, which is durable as started and has a worker.
func (p *Plan) call(t *typeState, a *Attempt, now time.Time) {
	a.streak.began = now
	p.effects.Start = append(p.effects.Start, a)
	if len(t.permits.resources) > 0 {
		// A start that was held up must not outlast what the book says of its permit.
		t.permits.until = now.Add(t.policy.Timeout)
		if t.permits.until.After(t.permits.entered.Until) {
			p.wakeBy(now)
		}
	}
}

func (p *Plan) wakeBy(at time.Time) {
	p.effects.WakeAt = sooner(p.effects.WakeAt, at)
}

func (p *Plan) policy(jobType string) (domain.Policy, bool) {
	policy, known := p.Policies[jobType]
	return policy, known
}

// deciding is what the call of advance that is under way lends to the queue rule. It is kept so that a call allocates none of it.
type deciding struct {
	queue   *queueState
	current *Attempt
	now     time.Time
	job     domain.Job
	policy  func(jobType string) (domain.Policy, bool)
	admit   func(*domain.Job) domain.Admission
}

func (p *Plan) admit(job *domain.Job) domain.Admission {
	return p.workers.admit(p.deciding.queue, job, p.deciding.current, p.deciding.now)
}

// advance applies the queue rule to one queue.
func (p *Plan) advance(q *queueState, now time.Time) {
	if q.writing || q.behind > p.through || p.queues[q.stream] != q {
		return
	}
	current, held := p.current(q)
	owner := p.owned[q.slot] && !p.draining && !p.unloaded.failed && !held
	d := &p.deciding
	d.queue, d.current = q, current
	d.now = now
	turn := domain.Turn{
		Node: p.Node, Run: p.Run, Now: now, Cluster: &p.cluster.Cluster, Owner: owner,
		Accompany: p.workers.suspects.isolation.expired, Record: q.record,
		Policy: d.policy, Admit: d.admit, Scratch: &d.job,
	}
	var ends, starts *Attempt
	if current != nil && current.ending != nil {
		ends, turn.Ending = current, current.ending
	}
	step := q.jobs.Advance(turn)
	q.workerTurn, q.memoryTurn = false, false
	if step.Start != nil {
		starts = &Attempt{Stream: q.stream, Job: *step.Start, Priority: q.priority}
		p.workers.start(q, starts, ends, now)
		p.effects.Prepare = append(p.effects.Prepare, starts)
	}
	if len(step.Events) > 0 {
		p.write(q, &step, ends, starts)
	}
	if step.Running != nil {
		p.watch(q, step.Running, current, turn.Owner)
	}
	p.timers.set(q, step.WakeAt)
	p.records.note(q, &step, now)
	if !q.writing && !held && q.jobs.Len() == 0 {
		delete(p.queues, q.stream)
	}
}

// current returns the queue's attempt if the stream still shows it as running. Held
// says that a processor which somebody else has written off is still at work.
func (p *Plan) current(q *queueState) (a *Attempt, held bool) {
	a = p.attempts[q.stream]
	if a == nil {
		return nil, false
	}
	if head := q.jobs.Head(); head != nil && head.State == domain.Running && head.StartedAt == a.Job.StartedAt {
		return a, false
	}
	if a.ending == nil {
		p.cancel(a)
		return nil, true
	}
	p.retire(a)
	return nil, false
}

// watch looks after a running head: ours may be cancelled, and another node's may be an orphan.
func (p *Plan) watch(q *queueState, head *domain.Job, current *Attempt, owner bool) {
	if current != nil {
		if head.CancelRequest != nil {
			p.cancel(current)
		}
		return
	}
	if _, alive := p.cluster.Member(head.Run); owner && !alive {
		orphan := &Attempt{Stream: q.stream, Job: *head, foreign: true}
		p.attempts[q.stream] = orphan
		p.effects.Fence = append(p.effects.Fence, orphan)
	}
}

func (p *Plan) cancel(a *Attempt) {
	if a.cancelled || a.foreign {
		return
	}
	a.cancelled = true
	if !a.early { // which is given back instead
		p.effects.Cancel = append(p.effects.Cancel, a)
	}
}

// fill gives free workers to the queues that wait for one.
func (p *Plan) fill(now time.Time) {
	if p.draining {
		p.workers.forgetWaiting()
	}
	for !p.draining {
		q := p.workers.nextQueue(now)
		if q == nil {
			break
		}
		p.advance(q, now)
	}
	p.wakeBy(p.workers.wakeAt(now))
}

// watchSuspect ends the isolation of suspects when it has lasted too long.
func (p *Plan) watchSuspect(now time.Time) {
	isolation := &p.workers.suspects.isolation
	if a := isolation.expire(now); a != nil {
		p.markDirty(p.queues[a.Stream])
	}
	p.workers.suspects.regroup(now)
	if a := isolation.running; a != nil && a.Job.Alone && p.attempts[a.Stream] == a {
		// Others may start only once the stream says that the suspect is no longer alone.
		if head := p.queues[a.Stream].jobs.Head(); head != nil && head.ID == a.Job.ID && head.State == domain.Running {
			isolation.alone = head.Alone
		}
	}
}

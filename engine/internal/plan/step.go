package plan

import (
	"fmt"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// maxOutages is how many attempts in a row may lose their database connection for
// free. The ledger took each one's start, so beyond this the job itself is the cause.
const maxOutages = 5

// Ended takes the ending of an attempt that Step gave out to start or to fence.
func (p *Plan) Ended(a *Attempt, end domain.Ending, now time.Time) {
	end.Job, end.Attempt = a.Job.ID, a.Job.Attempt
	l := p.lanes[a.Stream]
	if l.outages++; end.Interruption != domain.DatabaseLost {
		l.outages = 0
	} else if l.outages > maxOutages {
		end.Interruption = ""
		end.Summary = fmt.Sprintf("the job's database connection was lost %d times in a row", l.outages)
		end.Error = end.Summary + ": " + end.Error
	}
	if a.ending = &end; !a.foreign {
		p.workers.end(l, a, now)
	}
	p.touch(l)
}

// Step decides all that can be decided now.
func (p *Plan) Step(now time.Time) Effects {
	if !p.stale && p.through >= p.ready {
		for l := p.timers.due(now); l != nil; l = p.timers.due(now) {
			p.touch(l)
		}
		p.watchSuspect(now)
		dirty := p.dirty
		p.dirty = nil
		for _, l := range dirty {
			l.dirty = false
			p.advance(l, now)
		}
		p.fill(now)
		p.claim(now)
		p.catchUpRecords(now)
		p.watchAside(now)
		p.watchLoad(now)
		p.wakeBy(p.timers.next())
	}
	return p.Flush(now)
}

// Flush gives the effects that need no new decision: those of commits that have landed.
func (p *Plan) Flush(now time.Time) Effects {
	for _, a := range p.effects.Start {
		if g := p.workers.gate(a.Job.Type); len(g.permits.resources) > 0 {
			// A start that was held up must not outlast what the book says of its permit.
			if g.permits.until = now.Add(g.policy.Timeout); g.permits.until.After(g.permits.entered.Until) {
				p.wakeBy(now)
			}
		}
	}
	effects := p.effects
	p.effects = Effects{}
	return effects
}

func (p *Plan) wakeBy(at time.Time) {
	p.effects.WakeAt = sooner(p.effects.WakeAt, at)
}

func (p *Plan) policy(jobType string) (domain.Policy, bool) {
	policy, known := p.Policies[jobType]
	return policy, known
}

// advance applies the queue rule to one lane.
func (p *Plan) advance(l *lane, now time.Time) {
	if l.writing || l.behind > p.through || p.lanes[l.stream] != l {
		return
	}
	current, held := p.current(l)
	owner := p.owned[l.slot] && !p.draining && !p.unloaded.failed && !held
	turn := domain.Turn{
		Node: p.Node, Run: p.Run, Now: now, Cluster: &p.cluster.Cluster, Owner: owner,
		Accompany: p.workers.suspects.quiet.crowded, Policy: p.policy, Record: l.record,
		Admit: func(job *domain.Job) domain.Admission { return p.workers.admit(l, job, current, now) },
	}
	var ends, starts *Attempt
	if current != nil && current.ending != nil {
		ends, turn.Ending = current, current.ending
	}
	step := l.queue.Advance(turn)
	l.summoned, l.memoryTurn = false, false
	if step.Start != nil {
		starts = &Attempt{Stream: l.stream, Job: *step.Start}
		p.workers.start(l, starts, ends, now)
		p.effects.Prepare = append(p.effects.Prepare, starts)
	}
	if len(step.Events) > 0 {
		p.write(l, &step, ends, starts)
	}
	if step.Running != nil {
		p.watch(l, step.Running, current, turn.Owner)
	}
	p.timers.set(l, step.WakeAt)
	p.records.note(l, &step, now)
	if !l.writing && !held && l.queue.Len() == 0 {
		delete(p.lanes, l.stream)
	}
}

// current gives the lane's attempt if the stream still shows it as running. Held
// says that a processor which somebody else has written off is still at work.
func (p *Plan) current(l *lane) (a *Attempt, held bool) {
	if a = p.attempts[l.stream]; a == nil {
		return nil, false
	}
	if head := l.queue.Head(); head != nil && head.State == domain.Running && head.StartedAt == a.Job.StartedAt {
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
func (p *Plan) watch(l *lane, head *domain.Job, current *Attempt, owner bool) {
	if current != nil {
		if head.CancelRequest != nil {
			p.cancel(current)
		}
		return
	}
	if _, alive := p.cluster.Member(head.Run); owner && !alive {
		orphan := &Attempt{Stream: l.stream, Job: *head, foreign: true}
		p.attempts[l.stream] = orphan
		p.effects.Fence = append(p.effects.Fence, orphan)
	}
}

func (p *Plan) cancel(a *Attempt) {
	if !a.cancelled && !a.foreign {
		a.cancelled = true
		p.effects.Cancel = append(p.effects.Cancel, a)
	}
}

// fill gives free workers to the lanes that wait for one.
func (p *Plan) fill(now time.Time) {
	if p.draining {
		p.workers.forgetWaiting()
	}
	for !p.draining {
		l := p.workers.summon(now)
		if l == nil {
			break
		}
		p.advance(l, now)
	}
	p.wakeBy(p.workers.wakeAt(now))
}

// watchSuspect ends the quiet around suspects when it has lasted too long.
func (p *Plan) watchSuspect(now time.Time) {
	quiet := &p.workers.suspects.quiet
	if a := quiet.expire(now); a != nil {
		p.touch(p.lanes[a.Stream])
	}
	p.workers.suspects.regroup(now)
	if a := quiet.running; a != nil && a.Job.Alone && p.attempts[a.Stream] == a {
		// Others may start only once the stream says that the suspect is no longer alone.
		if head := p.lanes[a.Stream].queue.Head(); head != nil && head.ID == a.Job.ID && head.State == domain.Running {
			quiet.alone = head.Alone
		}
	}
}

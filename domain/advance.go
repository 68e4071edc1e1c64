package domain

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
)

// These bound the commit that one step makes. JobArchived carries a reason, so fewer of those fit.
const (
	maxStepEvents   = 500
	maxStepArchives = 25
)

// Turn is all that a node knows when it decides for a queue.
type Turn struct {
	Node, Run string
	Now       time.Time
	Cluster   *Cluster
	// Owner says that the node owns the queue's slot and takes new work. Any
	// other node may only record how its own attempt ended.
	Owner  bool
	Ending *Ending // of the head's running attempt, if it has ended
	// Accompany says that the node can no longer let the head run alone.
	Accompany bool
	// Policy returns a job type's policy, or false if the node lacks the type.
	Policy func(jobType string) (Policy, bool)
	// Admit is asked for a worker once nothing else keeps the head from starting.
	Admit func(*Job) Admission
	// Record is how many JobQueued and JobDispatched may be written for jobs that
	// cannot start yet. With zero they wait to share the commit that starts the job.
	Record int
	// Scratch, if it is set, spares an allocation. The step's jobs then point to it.
	Scratch *Job
}

// Admission is a node's answer to a job that could start.
type Admission int

// The answers to a job that could start.
const (
	NotYet Admission = iota
	Admitted
	AdmittedAlone // with no other job on the node
)

// Step is what a node should do for a queue.
type Step struct {
	Events []Event // one commit, on condition that only submissions came since
	// Unit is set when Events go to this unit's stream and need no condition.
	Unit *Job
	// Start is the job, as it will then be, to run once Events are durable.
	Start *Job
	// Running is the head, if an attempt of it is under way and has not ended.
	Running *Job
	// WakeAt is when the head's delay or backoff ends.
	WakeAt time.Time
	// Unrecorded says that a turn with a higher Record would write more.
	Unrecorded bool
}

// Advance is the queue rule: it decides what happens to a queue next. The end
// of one job and the start of the next come in one step.
func (q *Queue) Advance(t Turn) Step {
	t.Owner = t.Owner && t.Cluster.Epoch >= q.epoch
	d := decision{Turn: t, queue: q}
	next := 0
	job := t.Scratch // the step keeps only the last job, so one copy serves them all
	if job == nil {
		job = new(Job)
	}
	for length := q.Len(); next < length; {
		*job = q.at(next)
		next++
		d.advanceHead(job)
		if job.Custody != nil && d.Owner && !job.IsUnit() && !d.paused(Orchestrator) {
			next = d.handOverRun(job, next)
		}
		if !job.State.Finished() || len(d.Events) >= maxStepArchives {
			break
		}
	}
	if d.Owner && d.Unit == nil && !d.paused(Orchestrator) {
		d.recordQueued(max(next, q.firstUnqueued()))
	}
	return d.Step
}

// decision is one call of Advance: what it was given, and the step so far.
type decision struct {
	Turn
	Step
	queue *Queue
	actor string
}

// advanceHead takes a job that heads the queue as far as it can go.
func (d *decision) advanceHead(job *Job) {
	if d.queue.hasOwnStream(job) {
		d.reachHead(job)
		return
	}
	if end := d.Ending; end != nil && job.State == Running && end.Job == job.ID && end.Attempt == job.Attempt {
		policy, _ := d.Policy(job.Type)
		for _, fact := range job.conclude(end, policy, d.Now) {
			d.write(job, fact)
		}
	}
	switch {
	case job.Custody != nil: // no node's death concerns it
	case job.State == Running:
		d.Running = job
		if d.Accompany && job.Alone && job.Run == d.Run {
			d.write(job, &JobAccompanied{Attempt: job.Attempt})
		}
	case !d.Owner || job.State.Finished():
	case job.ArchiveRequest != nil && job.prerequisitesMet():
		d.emit(job, job.ArchiveRequest.Event(job.ID, &JobArchived{}))
	case job.State != Failed && job.State != Blacklisted:
		d.start(job)
	}
}

// reachHead tells a unit's stream that the unit heads this queue. That waits for
// the step after the one that ends the job before it: a commit has one stream.
func (d *decision) reachHead(unit *Job) {
	name := d.queue.queues[0]
	behind := d.queue.PriorityFrom(unit.Position + 1)
	if behind <= unit.Priority.OrNormal() {
		behind = 0
	}
	told := slices.Contains(unit.Reached, name) && unit.Raised[name] == behind
	if d.Owner && len(d.Events) == 0 && !told {
		d.Unit = unit
		d.write(unit, &JobReachedHead{Queue: name, Behind: behind})
	}
}

// start takes a waiting head through JobQueued and JobDispatched to JobStarted, or as far as it may go yet.
func (d *decision) start(job *Job) {
	policy, known := d.Policy(job.Type)
	if d.Now.Before(job.NotBefore) {
		d.WakeAt = job.NotBefore
	}
	due := known && d.WakeAt.IsZero() && job.prerequisitesMet() && !d.Cluster.pausesJob(job, policy)
	dispatchedHere := job.State == Dispatched && job.Node == d.Node
	if !dispatchedHere && d.paused(Orchestrator) {
		return
	}
	if due && job.DoneBy != "" {
		d.write(job, &JobBlacklisted{Error: reportedSince(job.DoneBy, lateSuccess)})
		return
	}
	if due && job.oversized(policy) {
		d.write(job, &JobBlacklisted{Error: fmt.Sprintf(
			"the payload has %d bytes, and job type %s blacklists those above %d", job.PayloadSize, job.Type, policy.BlacklistAbove)})
		return
	}
	if due && policy.Agent != "" {
		d.handOver(job, policy.Agent, uuid.Nil)
		return
	}
	admission := NotYet
	if due && !d.paused(Poller) && !d.paused(Executor) {
		admission = d.Admit(job)
	}
	if admission == NotYet && d.Record == 0 {
		d.Unrecorded = job.State == Created || (due && !dispatchedHere)
		return
	}
	if job.State == Created {
		d.write(job, &JobQueued{})
	}
	if due && !dispatchedHere {
		d.write(job, &JobDispatched{Node: d.Node, Epoch: d.Cluster.Epoch})
	}
	if admission != NotYet {
		d.write(job, &JobStarted{
			Attempt: job.Attempt + 1, Node: d.Node, Run: d.Run, Epoch: d.Cluster.Epoch, Alone: admission == AdmittedAlone,
		})
		d.Start = job
	}
}

// recordQueued writes JobQueued for the jobs behind the head.
func (d *decision) recordQueued(from int) {
	for i := from; i < len(d.queue.entries); i++ {
		if !d.queue.lacksQueued(i) {
			continue
		}
		if len(d.Events) >= min(d.Record, maxStepEvents) {
			d.Unrecorded = true
			return
		}
		d.Events = append(d.Events, d.event(d.queue.entries[i].id, &JobQueued{}))
	}
}

func (d *decision) paused(part Pausable) bool {
	return d.Cluster.Paused(part, "") || d.Cluster.Paused(part, d.Node)
}

func (d *decision) event(job uuid.UUID, fact Fact) Event {
	if d.actor == "" {
		d.actor = NodeActor(d.Node)
	}
	return Event{Job: job, Actor: d.actor, Fact: fact}
}

func (d *decision) write(job *Job, fact Fact) { d.emit(job, d.event(job.ID, fact)) }

// emit adds an event to the step and folds it into the step's copy of the job.
func (d *decision) emit(job *Job, e Event) {
	if d.Events == nil {
		d.Events = make([]Event, 0, 4) // one job's end, and the next one's way to its start
	}
	d.Events = append(d.Events, e)
	job.Evolve(e, 0)
}

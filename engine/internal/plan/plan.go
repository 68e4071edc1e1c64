// Package plan is an executor's decisions, as plain functions of state, events
// and time. Its caller owns the log, the clock and the processors: it feeds in
// what happened, calls Step, and carries out the effects.
//
// Blocked and waiting jobs cost nothing per step: only a queue to which
// something has happened is looked at.
package plan

import (
	"crypto/sha256"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Config is who the plan decides for.
type Config struct {
	Node, Run   string
	Concurrency int
	Memory      int64                    // for the decoded payloads of running jobs, in bytes; zero for no limit
	Policies    map[string]domain.Policy // of the job types that the node can run
	Limits      map[string]domain.Limit  // of the resources that those need
}

// Effects is what the caller has to do.
type Effects struct {
	// Append are answered by Appended. No two are conditional on the same stream.
	Append []ledger.Entry
	// Prepare will start if their commits succeed, so their payloads may be fetched meanwhile.
	Prepare []*Attempt
	// Discard were prepared and will not start. This comes before the same step's Prepare.
	Discard []*Attempt
	// Start are durable as started. Each is answered by Ended.
	Start []*Attempt
	// Cancel were started and should end early.
	Cancel []*Attempt
	// Fence were running on a node that died. Each is answered by Ended.
	Fence []*Attempt
	// Claim is answered by Granted.
	Claim *permit.Demand
	// WakeAt is when to call Step again if nothing happens; zero for never.
	WakeAt time.Time
}

// Attempt is one run of a job. The caller may read Stream and Job.
type Attempt struct {
	Stream string
	Job    domain.Job // Job.StartedAt is set once the start is durable

	ending    *domain.Ending
	foreign   bool // a dead node's
	cancelled bool
	settled   bool
	streak    streak
	grouped   bool // a suspect that runs beside others

	refusedBefore bool // its job has found the type's system unavailable before
	overtaken     bool // and other jobs have got through since
}

// Settled reports whether the attempt's ending is on record, or no longer wanted.
func (a *Attempt) Settled() bool { return a.settled }

// lane is a stream with unfinished jobs, and the plan's dealings with it.
type lane struct {
	stream string
	slot   domain.Slot
	queue  *domain.Queue
	unit   *domain.Job // set if the stream is a unit's

	writing bool            // a commit of ours is in flight; nothing is decided meanwhile
	own     domain.Position // our last commit, which may lie ahead of what has been followed
	behind  domain.Position // a commit that beat ours, and has to be folded first
	wakeAt  time.Time
	outages int // attempts in a row that lost their database connection
	refusal refusal

	waiting           *fifo[*lane] // the line in which it waits for a worker
	suspect           *gate        // set while it waits as a suspect, holding a permit of this gate
	dirty, unrecorded bool         // is in the list of that name
	summoned          bool         // its turn for a worker has come
	large             bool         // it is in a line for memory
	memoryTurn        bool         // its turn for that has come
	record            int          // its allowance for domain.Turn.Record
}

// Plan is the state of one run of an executor. It is not safe for concurrent use.
type Plan struct {
	Config
	cluster  ledger.ClusterView
	owned    [domain.Slots]bool
	draining bool
	stale    bool // the owned slots have changed since they were loaded

	loaded   [domain.Slots]bool
	loadedAt domain.Position // job events up to here came with the backlog
	ready    domain.Position // nothing is decided until the log is folded up to here
	through  domain.Position

	lanes    map[string]*lane
	attempts map[string]*Attempt // by stream, until their endings are durable
	writes   writes
	dirty    []*lane
	beaten   []*lane
	timers   timers
	workers  workers
	claims   claims
	records  bookkeeping
	aside    aside
	unloaded unloaded
	effects  Effects
}

// New starts a plan from the cluster's state. It wants to be loaded first.
func New(config Config, cluster ledger.ClusterView) *Plan {
	p := &Plan{Config: config, cluster: cluster, stale: true, attempts: map[string]*Attempt{}}
	prefix := sha256.Sum256([]byte(config.Run))
	p.writes = writes{prefix: [8]byte(prefix[:8]), inFlight: map[uint64]*write{}}
	p.workers = newWorkers(config)
	p.noteOwned()
	return p
}

// Drain makes the plan start nothing more. It still records how attempts end.
func (p *Plan) Drain() { p.draining = true }

// Idle reports whether no attempt, commit or permit of this run is under way.
func (p *Plan) Idle() bool {
	return p.workers.live == 0 && len(p.writes.inFlight) == 0 && !p.claiming()
}

// Running is how many processors are at work.
func (p *Plan) Running() int { return p.workers.busy }

// Behind gives the positions of the next jobs behind the head of a stream for which Step has just prepared an attempt.
func (p *Plan) Behind(stream string, n int) []domain.Position { return p.lanes[stream].queue.Behind(n) }

func (p *Plan) noteOwned() {
	var owned [domain.Slots]bool
	member, _ := p.cluster.Member(p.Run)
	for _, slot := range member.Slots {
		owned[slot] = true
	}
	// A node that drains only loses slots, and need not pay for forgetting them.
	p.stale = p.stale || (owned != p.owned && !p.draining)
	p.owned = owned
}

// Wants reports whether the plan has to be loaded now, and with which slots: those
// that it owns, and those in which it still has an attempt to see through.
func (p *Plan) Wants() (slots []domain.Slot, now bool) {
	if !p.stale || len(p.writes.inFlight) > 0 {
		return nil, false
	}
	wanted := p.owned
	for _, a := range p.attempts {
		wanted[domain.QueueSlot(a.Job.Queues[0])] = true
	}
	for _, slot := range p.unloaded.slots {
		wanted[slot] = true
	}
	return listSlots(&wanted), true
}

// listSlots never returns nil, which to the log means every slot.
func listSlots(set *[domain.Slots]bool) []domain.Slot {
	slots := []domain.Slot{}
	for slot := range domain.Slot(domain.Slots) {
		if set[slot] {
			slots = append(slots, slot)
		}
	}
	return slots
}

// Reset forgets every queue, to take the unfinished jobs of these slots through Add.
// Loaded or LoadFailed follows.
func (p *Plan) Reset(slots []domain.Slot) {
	p.loaded = [domain.Slots]bool{}
	for _, slot := range slots {
		p.loaded[slot] = true
	}
	p.keepAttempts(slots)
	p.forgetQueues()
	p.writes.foldedAbove = p.writes.last
}

func (p *Plan) forgetQueues() {
	p.lanes, p.dirty, p.beaten, p.timers, p.records = map[string]*lane{}, nil, nil, nil, bookkeeping{}
	p.aside = aside{queues: map[string]bool{}}
	p.workers.forgetWaiting()
}

// Add takes an unfinished job. Jobs come in the order of their positions.
func (p *Plan) Add(job *domain.Job) {
	if job.IsUnit() && slices.ContainsFunc(job.Queues, p.follows) {
		l := p.lane(job.Stream(), job.Queues[0])
		l.unit = job
		l.queue.Add(job)
	}
	for _, queue := range job.Queues {
		switch aside := p.aside.queues[queue]; {
		case !p.follows(queue):
		case !aside:
			p.lane(domain.QueueStream(queue), queue).queue.Add(job)
		case job.IsUnit():
			p.wantWhole()
		}
	}
}

// Loaded ends a load. The jobs were as of one position, and head was read after
// them. It gives the position after which to follow the log.
func (p *Plan) Loaded(asOf, head domain.Position) domain.Position {
	p.stale, p.loadedAt, p.ready = false, asOf, head
	p.through = min(asOf, p.cluster.Through)
	p.unloaded = unloaded{}
	for _, stream := range p.attemptStreams() {
		p.lane(stream, p.attempts[stream].Job.Queues[0])
	}
	return p.through
}

// attemptStreams is sorted, so that the same inputs give the same effects.
func (p *Plan) attemptStreams() []string { return slices.Sorted(maps.Keys(p.attempts)) }

func (p *Plan) follows(queue string) bool { return p.loaded[domain.QueueSlot(queue)] }

// lane gives a stream's lane, making it if need be, and has it looked at.
func (p *Plan) lane(stream, firstQueue string) *lane {
	l := p.lanes[stream]
	if l == nil {
		l = &lane{stream: stream, slot: domain.QueueSlot(firstQueue), queue: domain.NewQueue(stream)}
		p.lanes[stream] = l
	}
	p.touch(l)
	return l
}

func (p *Plan) touch(l *lane) {
	if l != nil && !l.dirty {
		l.dirty, p.dirty = true, append(p.dirty, l)
	}
}

// Package plan is an executor's decisions, as plain functions of state, events
// and time. Its caller owns the log, the clock and the processors: it feeds in
// what happened, calls Step, and carries out the effects.
//
// Blocked and waiting jobs cost nothing per step: only a queue to which
// something has happened is looked at.
//
// The transcripts in ../simulation/testdata show it at work, one mechanism each.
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
	Flood       int                      // how many of a type's jobs must succeed in 50 ms for it to start others early; zero for the default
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

// Attempt is one run of a job. The caller may read Stream, Job and Priority.
type Attempt struct {
	Stream string
	Job    domain.Job // Job.StartedAt is set once the start is durable
	// Priority is its queue's, when it started.
	Priority domain.Priority

	ending    *domain.Ending
	foreign   bool // a dead node's
	cancelled bool
	settled   bool
	streak    streak
	early     bool      // it has no worker yet
	since     time.Time // when its start was decided, and then when that became durable
	grouped   bool      // a suspect that runs beside others

	refusedBefore bool // its job has found the type's system unavailable before
	overtaken     bool // and other jobs have got through since
}

// Settled reports whether the attempt's ending is on record, or no longer wanted.
func (a *Attempt) Settled() bool { return a.settled }

// queueState is a stream with unfinished jobs, a queue's or a unit's, and what the plan is doing about it.
type queueState struct {
	stream string
	slot   domain.Slot
	jobs   *domain.Queue
	unit   *domain.Job // set if the stream is a unit's

	writing         bool            // a commit of ours is in flight; nothing is decided meanwhile
	own             domain.Position // our last commit, which may lie ahead of what has been followed
	behind          domain.Position // a commit that conflicted with ours, and has to be folded first
	wakeAt          time.Time
	lostConnections int // attempts in a row that lost their database connection
	refusal         refusal

	waiting           *fifo[*queueState] // the line in which it waits for a worker
	suspect           *typeState         // set while it waits as a suspect, holding a permit of this type
	dirty, unrecorded bool               // is in the list of that name
	workerTurn        bool               // its turn for a worker has come
	priority          domain.Priority    // as of when its head last asked for a worker
	large             domain.Priority    // of the line in which it waits for memory; zero for none
	memoryTurn        bool               // its turn for that has come
	record            int                // its allowance for domain.Turn.Record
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

	queues     map[string]*queueState
	attempts   map[string]*Attempt // by stream, until their endings are durable
	writes     writes
	landed     []*Attempt // durable as started, and not yet handed out
	dirty      []*queueState
	arrivals   arrivals
	conflicted []*queueState
	timers     timers
	workers    workers
	claims     claims
	records    bookkeeping
	deferred   deferred
	unloaded   unloaded
	effects    Effects
	created    domain.Job // the latest that was folded, so that a bulk load allocates none
	deciding   deciding
}

// New starts a plan from the cluster's state. It wants to be loaded first.
func New(config Config, cluster ledger.ClusterView) *Plan {
	p := &Plan{Config: config, cluster: cluster, stale: true, attempts: map[string]*Attempt{}}
	prefix := sha256.Sum256([]byte(config.Run))
	p.writes = writes{prefix: [8]byte(prefix[:8]), inFlight: map[uint64]*write{}}
	p.workers = newWorkers(config)
	p.deciding.policy, p.deciding.admit = p.policy, p.admit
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

// Behind returns the positions of the next jobs behind the head of a stream for which Step has just prepared an attempt.
func (p *Plan) Behind(stream string, n int) []domain.Position { return p.queues[stream].jobs.Behind(n) }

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
	p.unloaded = unloaded{queues: map[string]*queueState{}, foldedAbove: p.writes.foldedAbove, slots: slots}
	for stream := range p.attempts {
		p.unloaded.queues[stream] = p.queues[stream]
	}
	p.forgetQueues()
	p.writes.foldedAbove = p.writes.last
}

func (p *Plan) forgetQueues() {
	p.queues = map[string]*queueState{}
	p.dirty, p.conflicted = nil, nil
	p.arrivals = arrivals{}
	p.timers, p.records = nil, bookkeeping{}
	p.deferred = deferred{queues: map[string]bool{}}
	p.workers.forgetWaiting()
}

// Add takes an unfinished job. Jobs come in the order of their positions.
func (p *Plan) Add(job *domain.Job) {
	if job.IsUnit() && slices.ContainsFunc(job.Queues, p.follows) {
		q := p.track(job.Stream(), job.Queues[0])
		q.unit = job
		q.jobs.Add(job)
	}
	for _, queue := range job.Queues {
		if !p.follows(queue) {
			continue
		}
		if !p.deferred.queues[queue] {
			p.track(domain.QueueStream(queue), queue).jobs.Add(job)
		} else if job.IsUnit() {
			p.wantFullLoad()
		}
	}
}

// Loaded ends a load. The jobs were as of one position, and head was read after
// them. It returns the position after which to follow the log.
func (p *Plan) Loaded(asOf, head domain.Position) domain.Position {
	p.stale = false
	p.loadedAt, p.ready = asOf, head
	p.through = min(asOf, p.cluster.Through)
	p.unloaded = unloaded{}
	for _, stream := range p.attemptStreams() {
		p.track(stream, p.attempts[stream].Job.Queues[0])
	}
	return p.through
}

// attemptStreams is sorted, so that the same inputs give the same effects.
func (p *Plan) attemptStreams() []string { return slices.Sorted(maps.Keys(p.attempts)) }

func (p *Plan) follows(queue string) bool { return p.loaded[domain.QueueSlot(queue)] }

// track returns a stream's state, making it if need be, and marks it dirty.
func (p *Plan) track(stream, firstQueue string) *queueState {
	q := p.queues[stream]
	if q == nil {
		q = p.newQueue(stream, firstQueue)
	}
	p.markDirty(q)
	return q
}

func (p *Plan) newQueue(stream, firstQueue string) *queueState {
	q := &queueState{stream: stream, slot: domain.QueueSlot(firstQueue), jobs: domain.NewQueue(stream)}
	p.queues[stream] = q
	return q
}

// markDirty has the next step look at a queue.
func (p *Plan) markDirty(q *queueState) {
	if q != nil && !q.dirty {
		q.dirty = true
		p.dirty = append(p.dirty, q)
	}
}

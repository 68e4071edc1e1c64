package simulation

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
)

// record is what has really happened.
type record struct {
	jobs      []*job // in the order of their positions
	byID      map[uuid.UUID]*job
	cluster   domain.Cluster
	switches  []thrown
	awayUntil map[string]time.Time // of the system behind a job type
	rateDebt  time.Time            // when the rated permits so far would have been spent, evenly spaced
	calmSince time.Time
}

type thrown struct {
	domain.Switch
	at     domain.Position
	paused bool
}

// job keeps its own account of what the promises are about, so that a fault in
// domain.Job's fold cannot hide itself.
type job struct {
	domain.Job
	before   []*job // its dependencies, and the earlier jobs of its queues
	killer   bool
	poison   bool            // its system refuses it in the words of an outage
	takes    time.Duration   // zero for any time up to its timeout
	refusals map[string]bool // the runs on which it found its system away, and whether a job of its type has succeeded there since
	blamable map[int]bool    // the attempts whose refusal may count
	diedOn   []string        // the runs whose deaths it is blamed for
	finished bool
	attempts int
	open     *domain.JobStarted // the attempt that has no outcome yet
	alone    bool
	called   map[int]bool // the attempts for which the processor was called
	effects  int

	done        map[int]work // by attempt, of those whose processors have succeeded
	succeededAt domain.Position
	followUps   []uuid.UUID // that its success records
}

// work is what an attempt has done.
type work struct {
	transacted bool
	followUps  *domain.FollowUps
}

func newRecord() record { return record{byID: map[uuid.UUID]*job{}, awayUntil: map[string]time.Time{}} }

func (j *job) String() string { return fmt.Sprintf("job %d (%s in %v)", j.Position, j.Type, j.Queues) }

func (j *job) stuck() bool { return j.State == domain.Failed || j.State == domain.Blacklisted }

func (r *record) first(match func(*job) bool) *job {
	if i := slices.IndexFunc(r.jobs, match); i >= 0 {
		return r.jobs[i]
	}
	return nil
}

func (r *record) waits(j *job) bool {
	return slices.ContainsFunc(j.before, func(before *job) bool { return !before.finished })
}

func (r *record) add(e domain.Event, created *domain.JobCreated) {
	j := &job{called: map[int]bool{}, refusals: map[string]bool{}, blamable: map[int]bool{}, done: map[int]work{}}
	for _, other := range r.jobs {
		shares := slices.ContainsFunc(other.Queues, func(queue string) bool { return slices.Contains(created.Queues, queue) })
		if shares || slices.Contains(created.DependsOn, other.ID) {
			j.before = append(j.before, other)
		}
	}
	r.jobs, r.byID[e.Job] = append(r.jobs, j), j
}

// check holds a commit that has just been written to the promises.
func (w *world) check(commit domain.Commit) {
	before := w.record.cluster.SlotsAssigned
	w.record.cluster.Evolve(commit)
	for _, e := range commit.Events {
		switch fact := e.Fact.(type) {
		case *domain.SlotsAssigned:
			w.checkAssignment(&before, fact)
		case *domain.Paused:
			w.record.switches = append(w.record.switches, thrown{fact.Switch, commit.Position, true})
		case *domain.Resumed:
			w.record.switches = append(w.record.switches, thrown{fact.Switch, commit.Position, false})
		case *domain.JobCreated:
			if fact.Parent != uuid.Nil {
				w.checkFollowUp(e.Job, fact)
			}
			w.record.add(e, fact)
		}
		j := w.record.byID[e.Job]
		if j != nil {
			w.checkEvent(j, e.Fact)
			j.Evolve(e, commit.Position)
			w.require(j.finished == j.State.Finished() && (j.open != nil) == (j.State == domain.Running), "%v is folded to %s against its events", j, j.State)
		}
		if w.seen[e.Fact.EventType()]++; w.trace != nil {
			w.trace("%12v  #%d %s by %s: %v %s %.120s", w.now.Sub(startTime), commit.Position, commit.Stream, e.Actor, j, e.Fact.EventType(), fmt.Sprintf("%+v", e.Fact))
		}
	}
}

func (w *world) checkAssignment(before, next *domain.SlotsAssigned) {
	w.require(next.Epoch == before.Epoch+1 && next.Term >= before.Term, "assignment: epoch %d follows %d", next.Epoch, before.Epoch)
	var owned [domain.Slots]bool
	twice := false
	for _, m := range next.Members {
		for _, slot := range m.Slots {
			twice, owned[slot] = twice || owned[slot], true
		}
	}
	w.require(!twice, "assignment: a slot has two owners")
}

func (w *world) checkEvent(j *job, fact domain.Fact) {
	switch fact := fact.(type) {
	case *domain.JobStarted:
		w.require(!j.finished, "order: %v starts though it has finished", j)
		w.require(!w.record.waits(j), "order: %v starts before its turn", j)
		w.require(j.open == nil && fact.Attempt == j.attempts+1, "attempts: %v starts attempt %d after %d", j, fact.Attempt, j.attempts)
		w.require(!j.stuck() && j.ArchiveRequest == nil, "attempts: %v starts though it is %s or flagged", j, j.State)
		w.require((j.Custody != nil) == (fact.Run == ""), "attempts: %v is started by %s, who does not have it", j, fact.Node)
		w.require(j.effects == 0, "effects: %v starts again though its transaction was committed", j)
		j.attempts, j.open, j.alone = fact.Attempt, fact, fact.Alone
	case *domain.JobDispatched, *domain.JobHandedOver:
		w.require(!j.finished && j.open == nil && !j.stuck(), "attempts: %v is handed out while it is %s", j, j.State)
		w.require(!j.NotBefore.After(w.now.Add(maxAhead)), "%v is handed out before its time", j)
	case *domain.JobAccompanied:
		j.alone = false
	case *domain.JobSucceeded:
		w.checkSuccess(j, fact)
		w.checkOutcome(j, fact.Attempt)
		j.finished = true
	case *domain.JobFailed:
		w.require(j.effects == 0, "effects: %v fails though its transaction was committed", j)
		w.checkFailure(j, fact)
		w.checkOutcome(j, fact.Attempt)
	case *domain.JobInterrupted:
		w.require(j.effects == 0, "effects: %v is interrupted though its transaction was committed", j)
		if fact.Cause == domain.NotCalled {
			w.require(!j.called[fact.Attempt], "attempts: %v is said not to have run", j)
			w.note("an early start is given back", j.String())
		}
		if fact.Cause == domain.NodeDied {
			alive := slices.ContainsFunc(w.runs, func(r *run) bool { return r.name == j.Run && !r.lease.dead })
			w.require(!alive, "suspects: %v is blamed for the death of %s, which lives", j, j.Run)
			j.diedOn = append(j.diedOn, j.Run)
		}
		w.checkOutcome(j, fact.Attempt)
	case *domain.JobBlacklisted:
		w.require((j.Type == "plain" && j.PayloadSize > largePayload) || j.Deaths == 3 || (j.Deaths == 2 && j.alone), "suspects: %v is blacklisted after %d deaths", j, j.Deaths)
	case *domain.JobCleared:
		j.diedOn = slices.DeleteFunc(j.diedOn, func(run string) bool { return run == fact.Run })
	case *domain.JobTakenBack:
		j.open = nil
	case *domain.JobArchived:
		w.require(!j.finished && j.open == nil && j.Custody == nil, "attempts: %v is archived while it is %s", j, j.State)
		w.require(!w.record.waits(j), "order: %v is archived before its turn", j)
		w.require(j.ArchiveRequest != nil || j.State.Blocking(), "loss: %v is archived unasked", j)
		j.finished = true
	}
}

func (w *world) checkOutcome(j *job, attempt int) {
	w.require(j.open != nil && j.open.Attempt == attempt, "attempts: %v gets a second outcome for attempt %d", j, attempt)
	j.open = nil
}

func (w *world) checkEffect(id uuid.UUID) {
	j := w.record.byID[id]
	j.effects++
	w.require(j.effects == 1 && j.open != nil, "effects: %v takes effect a second time, or after its attempt was written off", j)
	w.require(!w.record.waits(j), "order: %v takes effect before its turn", j)
}

// checkDecisions holds what a run has decided to write to the pauses that it knew of.
func (r *run) checkDecisions(entries []ledger.Entry) {
	if len(entries) == 0 || len(r.record.switches) == 0 {
		return
	}
	paused := map[domain.Switch]bool{}
	for _, s := range r.record.switches {
		if s.at <= r.folded {
			paused[s.Switch] = s.paused
		}
	}
	is := func(what domain.Pausable, names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return paused[domain.Switch{What: what, Name: name}] })
	}
	for _, entry := range entries {
		for _, e := range entry.Events {
			j, held := r.record.byID[e.Job], false
			switch e.Fact.(type) {
			case *domain.JobQueued, *domain.JobDispatched, *domain.JobHandedOver:
				held = is(domain.Orchestrator, "", r.node.name)
			case *domain.JobStarted:
				held = is(domain.Poller, "", r.node.name) || is(domain.Executor, "", r.node.name) || is(domain.PausedQueue, j.Queues...) ||
					is(domain.PausedType, j.Type) || is(domain.PausedResource, policies[j.Type].Resources...)
			}
			r.require(!held, "pauses: %s writes %s for %v", r.name, e.Fact.EventType(), j)
		}
	}
}

// checkProcessor looks at a processor that has just been called.
func (r *run) checkProcessor(t *task) {
	j := r.record.byID[t.Job.ID]
	r.require(t.Job.Attempt <= j.attempts, "attempts: %v runs before its start is durable", j)
	r.require(!j.called[t.Job.Attempt], "attempts: %v runs attempt %d twice", j, t.Job.Attempt)
	j.called[t.Job.Attempt] = true

	ofType := 0
	for _, other := range r.tasks {
		if other.Job.Type == j.Type {
			ofType++
		}
	}
	own := policies[j.Type].NodeConcurrency
	r.require(len(r.tasks) <= r.node.concurrency && (own == 0 || ofType <= own), "limits: %s runs too many jobs with %v", r.name, j)
	r.checkShares(j.Type)
	r.checkSuspects()

	for _, other := range r.record.jobs {
		if other.open != nil && other.open.Run == r.name && other.alone {
			r.require(other == j && len(r.tasks) == 1, "suspects: %v is on record as alone, and has company on %s", other, r.name)
		}
	}
	if r.lease.dead {
		return // a frozen node may wake and act once more before it learns of its death
	}
	for _, resource := range policies[j.Type].Resources {
		limit := limits[resource].Concurrency
		r.require(limit == 0 || r.using(resource) <= limit, "limits: %v is one too many for %s", j, resource)
	}
}

// using counts a dead node's jobs too, until they would have timed out.
func (w *world) using(resource string) (jobs int) {
	for _, r := range w.runs {
		for _, t := range r.tasks {
			if w.now.Before(t.deadline) && slices.Contains(policies[t.Job.Type].Resources, resource) {
				jobs++
			}
		}
	}
	return jobs
}

func (w *world) checkGrant(demand permit.Demand, grant permit.Grant) {
	for i, claim := range demand.Claims {
		if !slices.Contains(claim.Resources, "rate") {
			continue
		}
		for range grant.Permits[i] {
			w.require(w.record.rateDebt.Sub(w.now) <= 20*ms, "limits: %s gets permits faster than the rate", demand.Run)
			w.record.rateDebt = w.now.Add(max(0, w.record.rateDebt.Sub(w.now)) + rateInterval)
		}
	}
}

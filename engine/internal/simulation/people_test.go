package simulation

import (
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	agentName    = "plant"
	largePayload = 1000
	rateInterval = 100 * ms
)

var (
	operator = domain.Request{Actor: "operator", Reason: "simulated"}
	jobTypes = []string{"plain", "slow", "single", "pooled", "rated", "remote"}
	limits   = map[string]domain.Limit{"pool": {Concurrency: 2}, "rate": {Rate: domain.Rate{Jobs: 1, Per: rateInterval}}}
	policies = map[string]domain.Policy{
		"plain":  policy(domain.Policy{Timeout: time.Second, BlacklistAbove: largePayload}),
		"slow":   policy(domain.Policy{Timeout: 15 * time.Second, Expansion: 4}),
		"single": policy(domain.Policy{Timeout: time.Second, NodeConcurrency: 1}),
		"pooled": policy(domain.Policy{Timeout: 2 * time.Second, Resources: []string{"pool"}}),
		"rated":  policy(domain.Policy{Timeout: time.Second, Resources: []string{"pool", "rate"}}),
		"remote": policy(domain.Policy{Timeout: time.Second, Agent: agentName}),
	}
)

func policy(p domain.Policy) domain.Policy {
	p.Attempts, p.Backoff, p.MaxBackoff = 2, 100*ms, 2*time.Second
	return p
}

func (w *world) anyQueue() string { return fmt.Sprint("q", w.IntN(w.weather.queues)) }

func (w *world) submit() {
	id, created := w.newID(), &domain.JobCreated{Type: pick(w, w.weather.types), Queues: []string{w.anyQueue()}}
	var takes time.Duration
	if w.weather.long && w.oneIn(2) {
		created.Type, takes = "slow", w.upTo(policies["slow"].Timeout)
	}
	for w.weather.units && w.oneIn(4) {
		if queue := w.anyQueue(); !slices.Contains(created.Queues, queue) {
			created.Queues = append(created.Queues, queue)
		}
	}
	if w.weather.dependencies && len(w.record.jobs) > 0 && w.oneIn(5) {
		created.DependsOn = []uuid.UUID{pick(w, w.record.jobs).ID}
	}
	if w.weather.priorities {
		created.Priority = pick(w, []domain.Priority{0, low, normal, high})
	}
	if w.oneIn(12) {
		created.RunAt = w.now.Add(w.upTo(3 * time.Second))
	}
	if w.weather.errors && w.oneIn(20) {
		created.Payload.Size = largePayload + 1
	}
	if w.weather.large && created.Type != "plain" && w.oneIn(2) {
		created.Payload.Size = pick(w, []int64{200 << 10, 1 << 20, 3 << 20, 20 << 20})
	}
	poison := w.weather.poison && created.Type != "remote" && w.oneIn(8)
	stream := (&domain.Job{ID: id, Queues: created.Queues}).Stream()
	killer := w.weather.killers && created.Type != "remote" && w.oneIn(15)
	w.reach(func() {
		w.append(ledger.Entry{ID: w.newID(), Stream: stream, Events: []domain.Event{{Job: id, Actor: "producer", Fact: created}}})
		w.record.byID[id].killer = killer
		w.record.byID[id].poison = poison
		w.record.byID[id].takes = takes
	})
}

type verb func(*domain.Job, domain.Request) (domain.Event, error)

// command tries a verb on some job that allows it.
func (w *world) command(decide verb) {
	for _, i := range w.Perm(len(w.record.jobs)) {
		if w.order(w.record.jobs[i], decide) {
			return
		}
	}
}

// order writes as package commands does: only a request that cannot finish a job may go without condition.
func (w *world) order(j *job, decide verb) bool {
	event, err := decide(&j.Job, operator)
	if err != nil {
		return false
	}
	kind := ledger.Conditional
	if _, finishes := event.Fact.(*domain.JobArchived); !finishes && w.oneIn(2) {
		kind = ledger.Request
	}
	w.write(j.Stream(), kind, event)
	return true
}

func (w *world) pause() {
	s := pick(w, []domain.Switch{
		{What: pick(w, []domain.Pausable{domain.Orchestrator, domain.Poller, domain.Executor}), Name: pick(w, []string{"", pick(w, w.nodes).name})},
		{What: domain.PausedQueue, Name: w.anyQueue()},
		{What: domain.PausedType, Name: pick(w, w.weather.types)},
		{What: domain.PausedResource, Name: "pool"},
	})
	if event, err := w.record.cluster.Pause(s, operator); err == nil {
		w.write(domain.ControlStream, ledger.Conditional, event)
		w.after(w.upTo(4*time.Second), func() { w.resume(s) })
	}
}

func (w *world) resume(s domain.Switch) {
	if event, err := w.record.cluster.Resume(s, operator); err == nil {
		w.write(domain.ControlStream, ledger.Conditional, event)
	}
}

// ready is all that an agent knows of order: the job that a held one comes after has finished.
func (w *world) ready(j *job) bool {
	before := w.record.byID[j.Custody.After]
	return before == nil || before.finished
}

// agent reports one step of each job that it may work on, as package agents records them.
func (w *world) agent() {
	actor := domain.Request{Actor: domain.AgentActor(agentName)}
	for _, j := range w.record.jobs {
		var fact domain.Fact
		switch {
		case j.Custody == nil:
		case j.State == domain.Running && w.stormy && w.weather.errors && w.oneIn(3):
			fact = pick(w, []domain.Fact{
				&domain.JobFailed{Attempt: j.Attempt, Error: "refused"},
				&domain.JobFailed{Attempt: j.Attempt, Error: "failed", RetryAt: w.now.Add(time.Second)},
				&domain.JobInterrupted{Attempt: j.Attempt, Cause: domain.AgentStopped},
			})
		case j.State == domain.Running:
			fact = &domain.JobSucceeded{Attempt: j.Attempt}
		case j.Recalled():
			fact = &domain.JobReturned{}
		case w.ready(j) && !w.now.Before(j.NotBefore) && !w.record.cluster.PausedAtAgent(&j.Job):
			fact = &domain.JobStarted{Attempt: j.Attempt + 1, Node: actor.Actor}
		}
		if fact != nil {
			w.write(j.Stream(), ledger.Conditional, actor.Event(j.ID, fact))
		}
	}
	w.after(w.upTo(400*ms), w.agent)
}

// takeBack takes some of the agent's jobs, as an operator's command that is cut short does.
func (w *world) takeBack() {
	for _, j := range w.record.jobs {
		if j.Custody != nil && w.oneIn(2) {
			w.write(j.Stream(), ledger.Conditional, j.TakeBack(operator, w.ready(j)))
		}
	}
}

package plan

import (
	"cmp"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/turns"
)

// A queue may keep its worker for a short run of jobs while others wait, since the
// end of one job and the start of the next then share a commit. The waits for commits do not count
// towards the time: a busy ledger would otherwise end every run, and so get twice as many commits.
const (
	streakJobs = 8
	streakTime = 50 * time.Millisecond
)

type streak struct {
	jobs   int
	worked time.Duration // by those that have ended
	began  time.Time     // when the latest was given out to start
}

// keepsWorker reports whether a queue's streak may go on after the attempt that has just ended, if any has.
func keepsWorker(before *Attempt) bool {
	return before != nil && before.streak.jobs < streakJobs && before.streak.worked < streakTime
}

// workers decides which queue gets the node's next free worker. Priorities go by the rule of package turns.
// Among equals the job types take turns, and within a type the queues go first come, first served.
type workers struct {
	capacity int
	flood    int
	busy     int // processors at work, or about to be
	live     int // attempts whose endings are not yet durable
	started  int // ever
	policies map[string]domain.Policy
	types    map[string]*typeState
	listed   []*typeState    // the types, in the order in which they take turns
	next     turns.Each[int] // where in listed the search begins
	ranked   bool            // a queue that is not normal has asked for a worker; until then no start is counted
	liningUp bool            // no queue gets a worker without lining up
	awaited  awaited
	memory   memory
	suspects suspects
}

func newWorkers(config Config) workers {
	return workers{
		capacity: config.Concurrency, flood: cmp.Or(config.Flood, defaultFlood), policies: config.Policies, types: map[string]*typeState{},
		memory: memory{budget: config.Memory}, suspects: suspects{groupSize: GroupSize(config.Concurrency)},
	}
}

func (w *workers) typeState(jobType string) *typeState {
	t := w.types[jobType]
	if t == nil {
		policy := w.policies[jobType]
		t = &typeState{jobType: jobType, policy: policy, permits: permits{resources: policy.Resources}}
		w.types[jobType] = t
		w.listed = append(w.listed, t)
	}
	return t
}

func (w *workers) forgetWaiting() {
	for _, t := range w.listed {
		t.untried, t.refused = lines[*queueState]{}, lines[*queueState]{}
		t.large = lines[largeJob]{}
	}
	w.awaited = awaited{}
	w.memory.waiting = 0
	w.suspects.forgetWaiting()
}

func (w *workers) free() int { return w.capacity - w.busy }

func (w *workers) atShare(t *typeState) bool { return attempt.AtShare(t.busy, w.free(), w.capacity) }

// admit answers a job that could start, and lines its queue up if it may not yet.
// Before is the queue's attempt that has just ended, if any.
func (w *workers) admit(q *queueState, job *domain.Job, before *Attempt, now time.Time) domain.Admission {
	if q.suspect != nil {
		return domain.NotYet
	}
	t := w.typeState(job.Type)
	q.priority = q.jobs.PriorityFrom(job.Position)
	w.ranked = w.ranked || q.priority != domain.NormalPriority
	switch {
	case !t.open(q, job, now):
		return t.enqueue(q, job)
	case job.Deaths > 0 && t.outage.closed() && !q.workerTurn && t.waiting() > 0:
		return t.enqueue(q, job) // a suspect that is always refused must not take every probe
	case !w.hasWorker(t) && w.admitsEarly(q, job, t, before, now):
	case w.atShare(t), job.Deaths == 0 && !w.hasTurn(q, t, before, now):
		return t.enqueue(q, job)
	}
	switch {
	case !w.memory.admit(q, job, t, w.listed):
		return domain.NotYet
	case job.Deaths > 0:
		return w.suspects.admit(q, job, t, w.live, w.free() > 0, now)
	}
	return domain.Admitted
}

// nextQueue picks the queue whose turn it is, or nil if nobody can start.
func (w *workers) nextQueue(now time.Time) *queueState {
	if w.free() <= 0 {
		return nil
	}
	if q := w.suspects.nextQueue(w.live); q != nil {
		q.workerTurn = true
		return q
	}
	if w.suspects.isolation.blocksOthers() {
		return nil
	}
	// A job that waits for memory has had its turn for a worker, but a more urgent one may have come since.
	if line, rank := w.memory.next(w.listed); line != nil {
		if best, _ := w.bestRank(now); rank >= best {
			return w.memory.take(line, rank.Priority())
		}
	}
	return w.nextInLine(now)
}

func (w *workers) wakeAt(now time.Time) time.Time {
	at := w.suspects.isolation.deadline()
	if w.awaited.until.After(now) {
		at = sooner(at, w.awaited.until)
	}
	for _, t := range w.listed {
		if t.outage.closed() {
			at = sooner(at, t.wakeAt(now))
		}
	}
	return at
}

func (w *workers) start(q *queueState, a, before *Attempt, now time.Time) {
	t := w.typeState(a.Job.Type)
	w.countStart(t, a, now)
	a.since = now
	a.early = !w.hasWorker(t)
	if a.early {
		t.early.count++
	} else {
		w.occupy(t)
	}
	w.live++
	w.started++
	a.streak = streak{jobs: 1}
	if before != nil {
		a.streak = streak{jobs: before.streak.jobs + 1, worked: before.streak.worked}
	}
	t.permits.take()
	t.outage.start(a, q.refusal)
	w.memory.charge(t, w.memory.cost(t, &a.Job))
	if a.Job.Deaths > 0 {
		w.suspects.start(a, now)
	}
}

func (w *workers) occupy(t *typeState) {
	w.busy++
	t.busy++
}

// unstart takes back a start that was never written.
func (w *workers) unstart(a *Attempt) {
	t := w.release(a)
	t.permits.putBack()
	if t.outage.probe == a {
		t.outage.probe = nil
	}
	w.retire(a)
}

// end frees an attempt's worker, and learns from it whether its type's system is there.
func (w *workers) end(q *queueState, a *Attempt, now time.Time) {
	a.streak.worked += now.Sub(a.streak.began)
	t := w.release(a)
	t.permits.release()
	if a.ending.Unavailable {
		q.refusal = refusal{a.Job.ID, t.outage.successes}
	}
	t.early.pace.roll(w, now)
	if a.ending.Error == "" && a.ending.Interruption == "" {
		t.early.pace.successes++
	}
	t.outage.end(a, &t.policy, now)
}

// release frees an attempt's worker and memory, and returns the state of its type.
func (w *workers) release(a *Attempt) *typeState {
	t := w.typeState(a.Job.Type)
	if a.early {
		t.early.count--
	} else {
		w.busy--
		t.busy--
	}
	w.memory.charge(t, -w.memory.cost(t, &a.Job))
	return t
}

func (w *workers) retire(a *Attempt) {
	w.live--
	w.suspects.retire(a)
}

package plan

import "time"

// What a node gives up for its suspects is bounded.
const (
	emptyingTime  = 5 * time.Second  // for its other jobs to end
	aloneTime     = 10 * time.Second // for one suspect to run alone
	isolationTime = 30 * time.Second // for all the suspects that wait
)

// isolation runs suspects in single file and with nothing beside them, so that a death has one culprit.
type isolation struct {
	waiting   fifo[suspect]
	running   *Attempt
	alone     bool      // the stream says that running is alone
	since     time.Time // when the first of the present suspects came
	stepSince time.Time // when the present wait or run began
	// expired says that a bound was passed. The present suspects still run one at a
	// time, but beside other jobs, and it takes a third death to blacklist one.
	expired bool
}

// blocksOthers reports whether other jobs have to wait.
func (i *isolation) blocksOthers() bool { return i.alone || (i.waiting.len() > 0 && !i.expired) }

// hasRoom reports whether the next suspect may start, when so many attempts are under way.
func (i *isolation) hasRoom(live int) bool { return i.running == nil && (i.expired || live == 0) }

func (i *isolation) enqueue(s suspect, now time.Time) {
	if i.since.IsZero() {
		i.since, i.stepSince = now, now
	}
	i.waiting.push(s)
}

func (i *isolation) start(a *Attempt, now time.Time) {
	if i.since.IsZero() {
		i.since = now
	}
	i.running, i.alone = a, a.Job.Alone
	i.stepSince = now
}

func (i *isolation) retire(a *Attempt) {
	if i.running == a {
		i.running, i.alone = nil, false
		i.stepSince = time.Time{}
	}
}

// deadline is when the present isolation passes a bound; zero if there is none to pass.
func (i *isolation) deadline() time.Time {
	if i.expired || i.since.IsZero() {
		return time.Time{}
	}
	at := i.since.Add(isolationTime)
	limit := emptyingTime
	if i.running != nil {
		limit = aloneTime
	}
	if !i.stepSince.IsZero() && i.stepSince.Add(limit).Before(at) {
		at = i.stepSince.Add(limit)
	}
	return at
}

// expire applies the bounds. It returns the suspect that now has to be recorded as accompanied.
func (i *isolation) expire(now time.Time) *Attempt {
	if i.running == nil && i.waiting.len() == 0 {
		*i = isolation{}
	}
	if at := i.deadline(); at.IsZero() || now.Before(at) {
		return nil
	}
	i.expired = true
	return i.running
}

package plan

import "time"

// What a node gives up for its suspects is bounded.
const (
	quietWait  = 5 * time.Second  // for its other jobs to end
	aloneTime  = 10 * time.Second // for one suspect to run alone
	quietTotal = 30 * time.Second // for all the suspects that wait
)

// quiet runs suspects in single file and with nothing beside them, so that a death has one culprit.
type quiet struct {
	waiting fifo[suspect]
	running *Attempt
	alone   bool      // the stream says that running is alone
	since   time.Time // when the first of the present suspects came
	step    time.Time // when the present wait or run began
	// crowded says that a bound was passed. The present suspects still run one at a
	// time, but beside other jobs, and it takes a third death to blacklist one.
	crowded bool
}

// hushed reports whether other jobs have to wait.
func (q *quiet) hushed() bool { return q.alone || (q.waiting.len() > 0 && !q.crowded) }

// hasRoom reports whether the next suspect may start, when so many attempts are under way.
func (q *quiet) hasRoom(live int) bool { return q.running == nil && (q.crowded || live == 0) }

func (q *quiet) lineUp(s suspect, now time.Time) {
	if q.since.IsZero() {
		q.since, q.step = now, now
	}
	q.waiting.push(s)
}

func (q *quiet) start(a *Attempt, now time.Time) {
	if q.since.IsZero() {
		q.since = now
	}
	q.running, q.alone, q.step = a, a.Job.Alone, now
}

func (q *quiet) retire(a *Attempt) {
	if q.running == a {
		q.running, q.alone, q.step = nil, false, time.Time{}
	}
}

// deadline is when the present quiet passes a bound; zero if there is none to pass.
func (q *quiet) deadline() time.Time {
	if q.crowded || q.since.IsZero() {
		return time.Time{}
	}
	at := q.since.Add(quietTotal)
	limit := quietWait
	if q.running != nil {
		limit = aloneTime
	}
	if !q.step.IsZero() && q.step.Add(limit).Before(at) {
		at = q.step.Add(limit)
	}
	return at
}

// expire applies the bounds. It gives the suspect that now has to be recorded as accompanied.
func (q *quiet) expire(now time.Time) *Attempt {
	if q.running == nil && q.waiting.len() == 0 {
		*q = quiet{}
	}
	if at := q.deadline(); at.IsZero() || now.Before(at) {
		return nil
	}
	q.crowded = true
	return q.running
}

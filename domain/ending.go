package domain

import (
	"fmt"
	"time"

	"github.com/google/uuid"
)

// Ending is how an attempt ended. With neither Error nor Interruption it succeeded.
type Ending struct {
	Job     uuid.UUID
	Attempt int

	Error        string
	Summary      string    // Error in Jobledger's own words
	Permanent    bool      // trying again cannot help
	Unavailable  bool      // another system is away; the attempt does not count
	Ambiguous    bool      // of Unavailable: the job's own message may be the cause
	Abandoned    bool      // the processor never returned, and may still be at work
	RetryAt      time.Time // asked for by the processor, in place of the backoff
	Interruption Interruption

	Result *Content
	Log    *Content
	Sent   *Content

	// Only of a success:
	FollowUps *FollowUps
	Ignored   string
}

// Policy is a job type's rules for running and failing.
type Policy struct {
	Attempts        int
	Backoff         time.Duration // the first delay
	MaxBackoff      time.Duration
	Timeout         time.Duration
	BlacklistAbove  int64  // a payload's size in bytes; zero for no limit
	Agent           string // runs the jobs in place of the nodes
	Resources       []string
	NodeConcurrency int // zero for no limit
	Expansion       int // the bytes of memory that a running job takes for each of its payload
}

// Delay is the wait after the given number of failures. It doubles each time up
// to MaxBackoff. Up to a quarter is added as jitter, taken from the job's id so
// that jobs which failed together do not return together.
func (p Policy) Delay(job uuid.UUID, failures int) time.Duration {
	delay := p.Backoff
	for ; failures > 1 && delay < p.MaxBackoff; failures-- {
		delay *= 2
	}
	return min(delay+delay/1024*time.Duration(job[15]), p.MaxBackoff)
}

// deathsBesideOthers is the death that blacklists a job which never got to run alone.
const deathsBesideOthers = 3

// conclude turns the ending of the job's running attempt into facts.
func (j *Job) conclude(end *Ending, policy Policy, now time.Time) []Fact {
	switch {
	case end.Error == "" && end.Interruption == "":
		return []Fact{&JobSucceeded{Attempt: j.Attempt, Result: end.Result, Log: end.Log, FollowUps: end.FollowUps, Ignored: end.Ignored, Sent: end.Sent}}
	case j.CancelRequest != nil:
		return []Fact{&JobFailed{Attempt: j.Attempt, Error: j.CancelError(), Summary: j.CancelError(), Cancelled: true, Log: end.Log, Sent: end.Sent}}
	case end.Interruption != "":
		return j.interrupted(end)
	}
	failed := &JobFailed{
		Attempt: j.Attempt, Error: CleanText(end.Error), Summary: CleanText(end.Summary),
		Unavailable: end.Unavailable, Abandoned: end.Abandoned, Log: end.Log, Sent: end.Sent,
	}
	if end.Unavailable || (!end.Permanent && j.Failures+1 < policy.Attempts) {
		failed.RetryAt = end.RetryAt
		if failed.RetryAt.IsZero() {
			failed.RetryAt = now.Add(policy.Delay(j.ID, j.Failures+1))
		}
		failed.RetryAt = failed.RetryAt.UTC().Truncate(time.Microsecond)
	}
	return []Fact{failed}
}

// CancelError returns the error with which the running attempt is to end, or "" if nobody has cancelled it.
func (j *Job) CancelError() string {
	switch r := j.CancelRequest; {
	case r == nil:
		return ""
	case r.Reason == "":
		return "cancelled by " + r.Actor
	default:
		return CleanText("cancelled by " + r.Actor + ": " + r.Reason)
	}
}

func (j *Job) interrupted(end *Ending) []Fact {
	cause := end.Interruption
	if cause == NodeDied && j.Cleared {
		cause = LeaseLost
	}
	facts := []Fact{&JobInterrupted{Attempt: j.Attempt, Cause: cause, Log: end.Log}}
	deaths := j.Deaths + 1
	if cause == NodeDied && ((j.Alone && deaths > 1) || deaths >= deathsBesideOthers) {
		text := fmt.Sprintf("the job's node died %d times while running it", deaths)
		if j.Alone {
			text += ", the last time with no other job beside it"
		}
		facts = append(facts, &JobBlacklisted{Error: text})
	}
	return facts
}

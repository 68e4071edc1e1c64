package domain_test

import (
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"

	. "github.com/jobledger/jobledger/domain"
)

func TestTheQueueRule(t *testing.T) {
	aRuns := []Event{created(a), created(b), on(b, &JobQueued{}), started(a, 1)}
	after := func(past []Event, more ...Event) []Event { return append(past[:len(past):len(past)], more...) }
	aFailed := after(aRuns, on(a, &JobFailed{Attempt: 1, Error: "no"}))
	aRetries := after(aRuns, on(a, &JobFailed{Attempt: 1, Error: "no", RetryAt: noon}), started(a, 2))
	aDiedOnce := after(aRuns, on(a, &JobInterrupted{Attempt: 1, Cause: NodeDied}))
	alone, cleared := on(a, &JobStarted{Attempt: 2, Run: "frozen", Alone: true}), on(a, &JobCleared{Run: "frozen"})
	aDiedTwice := after(aDiedOnce, alone, on(a, &JobInterrupted{Attempt: 2, Cause: NodeDied}), on(a, &JobBlacklisted{Error: "died"}))
	ends := func(attempt int, end Ending) func(*Turn) {
		end.Job, end.Attempt = a, attempt
		return func(t *Turn) { t.Ending = &end }
	}
	paused := func(what Pausable, name string) func(*Turn) {
		return func(t *Turn) { *t = ownersTurn(Switch{What: what, Name: name}) }
	}
	died := Ending{Interruption: NodeDied}

	for name, test := range map[string]struct {
		given []Event
		when  func(*Turn)
		then  string
	}{
		"the head starts and the rest queue":                    {given: []Event{created(a), created(b)}, then: "a Queued, a Dispatched, a Started, b Queued"},
		"nothing starts beside a running job":                   {given: aRuns},
		"one job's end and the next one's start share a commit": {aRuns, ends(1, Ending{}), "a Succeeded, b Dispatched, b Started"},
		"the ending of another attempt changes nothing":         {aRetries, ends(1, Ending{}), ""},
		"a failure backs off and holds the queue":               {aRuns, ends(1, Ending{Error: "no"}), "a Failed until +1s"},
		"a processor may name the time of the retry":            {aRuns, ends(1, Ending{Error: "no", RetryAt: noon.Add(time.Hour)}), "a Failed until +1h0m0s"},
		"the last attempt fails for good":                       {aRetries, ends(2, Ending{Error: "no"}), "a Failed"},
		"a permanent error fails at once":                       {aRuns, ends(1, Ending{Error: "no", Permanent: true}), "a Failed"},
		"an unavailable system uses no attempt":                 {aRetries, ends(2, Ending{Error: "away", Unavailable: true}), "a Failed until +2s"},
		"an interruption uses no attempt":                       {aRetries, ends(2, Ending{Interruption: LeaseLost}), "a Interrupted, a Dispatched, a Started"},
		"a failed head blocks":                                  {given: aFailed},
		"a restart releases it":                                 {given: after(aFailed, on(a, &JobRestarted{Attempt: 1})), then: "a Dispatched, a Started"},
		"a restart that comes too late changes nothing": {
			given: after(aFailed, on(a, &JobRestarted{Attempt: 1}), started(a, 2), on(a, &JobFailed{Attempt: 2, Error: "no"}), on(a, &JobRestarted{Attempt: 1}))},
		"archiving it releases the next":             {given: after(aFailed, on(a, &JobArchived{})), then: "b Dispatched, b Started"},
		"a flagged job keeps its place":              {given: after(aFailed, on(b, &JobArchiveRequested{}), created(c)), then: "c Queued"},
		"a flagged job is archived in its turn":      {after(aRuns, on(b, &JobArchiveRequested{}), created(c)), ends(1, Ending{}), "a Succeeded, b Archived, c Queued, c Dispatched, c Started"},
		"a flagged job is archived if it fails":      {after(aRuns, on(a, &JobArchiveRequested{})), ends(1, Ending{Error: "no"}), "a Failed until +1s, a Archived, b Dispatched, b Started"},
		"a flagged job may still succeed":            {after(aRuns, on(a, &JobArchiveRequested{})), ends(1, Ending{}), "a Succeeded, b Dispatched, b Started"},
		"a cancelled attempt is not retried":         {after(aRuns, on(a, &JobCancelRequested{Attempt: 1})), ends(1, Ending{Error: "stopped"}), "a Failed"},
		"a cancellation of an older attempt is void": {after(aRetries, on(a, &JobCancelRequested{Attempt: 1})), ends(2, died), "a Interrupted, a Dispatched, a Started"},
		"a delayed job holds its queue":              {given: []Event{created(a, func(f *JobCreated) { f.RunAt = noon.Add(1) }), created(b)}, then: "a Queued, b Queued"},
		"a restart runs a delayed job now": {
			given: []Event{created(a, func(f *JobCreated) { f.RunAt = noon.Add(1) }), on(a, &JobRestarted{})}, then: "a Queued, a Dispatched, a Started"},
		"a job waits for its dependencies":          {given: []Event{created(a, func(f *JobCreated) { f.DependsOn = []uuid.UUID{c} })}, then: "a Queued"},
		"a job waits for a node with its type":      {given: []Event{created(a, func(f *JobCreated) { f.Type = "other" })}, then: "a Queued"},
		"an oversized payload is blacklisted":       {given: []Event{created(a, func(f *JobCreated) { f.Payload.Size = 1001 })}, then: "a Blacklisted"},
		"a second death while alone blacklists":     {after(aDiedOnce, on(a, &JobStarted{Attempt: 2, Alone: true})), ends(2, died), "a Interrupted, a Blacklisted"},
		"a second death beside others does not":     {after(aDiedOnce, started(a, 2)), ends(2, died), "a Interrupted, a Dispatched, a Started"},
		"a third death does":                        {after(aDiedOnce, started(a, 2), on(a, &JobInterrupted{Cause: NodeDied}), started(a, 3)), ends(3, died), "a Interrupted, a Blacklisted"},
		"a node that came back first did not die":   {after(aDiedOnce, alone, cleared), ends(2, died), "a Interrupted, a Dispatched, a Started"},
		"a node that came back later did not die":   {given: after(aDiedTwice, cleared), then: "a Dispatched, a Started"},
		"the return of another run changes nothing": {given: after(aDiedTwice, on(a, &JobCleared{Run: "other"}))},
		"a paused orchestrator leaves it CREATED":   {[]Event{created(a), created(b)}, paused(Orchestrator, ""), ""},
		"a paused poller leaves it DISPATCHED":      {[]Event{created(a)}, paused(Poller, ""), "a Queued, a Dispatched"},
		"a paused executor leaves it DISPATCHED":    {[]Event{created(a)}, paused(Executor, "n"), "a Queued, a Dispatched"},
		"another node's pause does not matter":      {[]Event{created(a)}, paused(Executor, "m"), "a Queued, a Dispatched, a Started"},
		"a paused queue leaves it QUEUED":           {[]Event{created(a)}, paused(PausedQueue, "q"), "a Queued"},
		"a paused type leaves it QUEUED":            {[]Event{created(a)}, paused(PausedType, "t"), "a Queued"},
		"a former owner only ends its own attempt":  {aRuns, func(t *Turn) { ends(1, Ending{})(t); t.Owner = false }, "a Succeeded"},
		"an epoch below the stream's is refused":    {given: []Event{created(a), on(a, &JobDispatched{Node: "m", Epoch: 2})}},
		"leftovers of a purged job change nothing":  {given: []Event{on(c, &JobSucceeded{}), created(a)}, then: "a Queued, a Dispatched, a Started"},
		"a finished job never starts again":         {given: []Event{created(a), started(a, 1), on(a, &JobSucceeded{}), on(a, &JobRestarted{Attempt: 1})}},
	} {
		t.Run(name, func(t *testing.T) {
			turn := ownersTurn()
			if test.when != nil {
				test.when(&turn)
			}
			assert.Equal(t, test.then, story(queueAfter(test.given).Advance(turn).Events))
		})
	}
}

func TestWaitingJobsAreRecordedOnlyWithinTheAllowance(t *testing.T) {
	q := queueAfter([]Event{created(a), created(b), created(c)})
	turn := ownersTurn()
	turn.Admit, turn.Record = func(*Job) Admission { return NotYet }, 0
	step := q.Advance(turn)
	assert.Empty(t, step.Events)
	assert.True(t, step.Unrecorded)

	turn.Record = 3
	step = q.Advance(turn)
	assert.Equal(t, "a Queued, a Dispatched, b Queued", story(step.Events))
	assert.True(t, step.Unrecorded)

	q.Evolve(Commit{Events: step.Events})
	step = q.Advance(turn)
	assert.Equal(t, "c Queued", story(step.Events))
	assert.False(t, step.Unrecorded)
}

func TestBackoffDoublesWithJitterUpToItsLimit(t *testing.T) {
	assert.Equal(t, 4*time.Second, policy.Delay(a, 3))
	assert.InDelta(t, 5*time.Second, policy.Delay(uuid.Max, 3), float64(10*time.Millisecond))
	assert.Equal(t, time.Minute, policy.Delay(uuid.Max, 1_000_000))
}

package domain

import (
	"slices"
	"time"

	"github.com/google/uuid"
)

// State is where a job stands in its life.
type State string

// The states of a job.
const (
	Created     State = "CREATED"
	Queued      State = "QUEUED"
	Dispatched  State = "DISPATCHED"
	Running     State = "RUNNING"
	Retrying    State = "RETRYING"
	Failed      State = "FAILED"
	Blacklisted State = "BLACKLISTED"
	Succeeded   State = "SUCCEEDED"
	Archived    State = "ARCHIVED"
)

// States lists every state, in the order of a job's life.
func States() []State {
	return []State{Created, Queued, Dispatched, Running, Retrying, Failed, Blacklisted, Succeeded, Archived}
}

// Finished reports whether the job has left its queues for good.
func (s State) Finished() bool { return s == Succeeded || s == Archived }

// Blocking reports whether the job is a head that went wrong and holds its queues.
func (s State) Blocking() bool { return s == Retrying || s == Failed || s == Blacklisted }

// Job is what the rules know about a job: the fold of its events. A copy is
// independent of the original, since Evolve changes nothing in place that it points to.
type Job struct {
	ID          uuid.UUID `json:"-"`
	Position    Position  `json:"-"` // of its JobCreated: its place in every one of its queues
	Type        string    `json:"-"`
	Queues      []string  `json:"-"`
	State       State     `json:"-"`
	PayloadSize int64     `json:"-"`
	Priority    Priority  `json:"-"`

	// The fields below are all zero for a job that only waits for its turn.

	Edits     int         `json:"edits,omitzero"`
	EditedAt  Position    `json:"editedAt,omitzero"`   // the commit with the latest payload
	IndexedAt Position    `json:"indexedAt,omitzero"`  // the latest commit that replaced its attributes
	NotBefore time.Time   `json:"notBefore,omitzero"`  // the end of a delay or a backoff
	DependsOn []uuid.UUID `json:"dependsOn,omitempty"` // those not yet finished
	Reached   []string    `json:"reached,omitempty"`   // the queues that a unit heads
	// Raised has those of them in which more urgent jobs wait behind it.
	Raised map[string]Priority `json:"raised,omitempty"`

	Node      string   `json:"node,omitzero"`
	Run       string   `json:"run,omitzero"`
	StartedAt Position `json:"startedAt,omitzero"` // of the latest attempt; rises within a queue
	Attempt   int      `json:"attempt,omitzero"`   // the latest attempt's number; never reused
	Uncounted int      `json:"uncounted,omitzero"` // attempts that found another system unavailable, or were never called
	Failures  int      `json:"failures,omitzero"`  // since the last restart
	Deaths    int      `json:"deaths,omitzero"`    // of nodes that ran it, since the last restart
	DiedOn    []string `json:"diedOn,omitempty"`   // the runs of those nodes
	Cleared   bool     `json:"cleared,omitzero"`   // the running attempt's node was found dead, and has come back
	Abandoned bool     `json:"abandoned,omitzero"` // a processor that was given up, or an agent that it was taken from, may still be at work on it
	Cancelled bool     `json:"cancelled,omitzero"` // Error says that an operator ended the latest attempt
	Alone     bool     `json:"alone,omitzero"`
	Error     string   `json:"error,omitzero"`   // content: it may quote a program, a reply or the payload
	Summary   string   `json:"summary,omitzero"` // Error in Jobledger's own words

	Restarts          int `json:"restarts,omitzero"`
	AutomaticRestarts int `json:"automaticRestarts,omitzero"` // since an operator's last restart

	Custody *Custody `json:"custody,omitzero"` // set while a remote agent has the job
	DoneBy  string   `json:"doneBy,omitzero"`  // the agent that has reported its success after it was taken back

	CancelRequest  *Request `json:"cancelRequest,omitzero"`
	ArchiveRequest *Request `json:"archiveRequest,omitzero"`
}

// Request says who asks for something, and why.
type Request struct {
	Actor  string `json:"actor"`
	Reason string `json:"reason,omitzero"`
}

// Event returns the event by which the request is recorded.
func (r Request) Event(job uuid.UUID, fact Fact) Event {
	return Event{Job: job, Actor: r.Actor, Reason: CleanText(r.Reason), Fact: fact}
}

// IsUnit reports whether the job stands in several queues.
func (j *Job) IsUnit() bool { return len(j.Queues) > 1 }

// Stream names the stream that holds the job's events.
func (j *Job) Stream() string {
	if j.IsUnit() {
		return UnitStream(j.ID)
	}
	return QueueStream(j.Queues[0])
}

// Attempts is how many attempts have been made and count.
func (j *Job) Attempts() int { return j.Attempt - j.Uncounted }

// PayloadAt returns the commit that describes the job's present payload.
func (j *Job) PayloadAt() Position { return max(j.Position, j.EditedAt) }

// Plain reports whether the job only waits for its turn in one queue, so that
// the fields which JSON leaves out say all about it.
func (j *Job) Plain() bool {
	return (j.State == Created || j.State == Queued) && !j.IsUnit() && j.Node == "" && j.Edits == 0 && j.IndexedAt == 0 &&
		j.Restarts == 0 && j.NotBefore.IsZero() && len(j.DependsOn) == 0 && j.ArchiveRequest == nil
}

// Evolve folds one of the job's events, from the commit at a position, into it.
// A request that came too late changes nothing.
func (j *Job) Evolve(e Event, at Position) {
	if j.State.Finished() {
		return
	}
	switch fact := e.Fact.(type) {
	case *JobCreated:
		*j = Job{
			ID: e.Job, Position: at, Type: fact.Type, Queues: fact.Queues, State: Created,
			PayloadSize: fact.Payload.Size, Priority: fact.Priority, NotBefore: fact.RunAt, DependsOn: fact.DependsOn,
		}
	case *JobQueued:
		if j.State == Created {
			j.State = Queued
		}
	case *JobReachedHead:
		if !slices.Contains(j.Reached, fact.Queue) {
			j.Reached = append(slices.Clip(j.Reached), fact.Queue)
		}
		j.raise(fact.Queue, fact.Behind)
	case *JobDependencyFinished:
		j.DependsOn = slices.DeleteFunc(slices.Clone(j.DependsOn), func(id uuid.UUID) bool { return id == fact.Dependency })
	case *JobDispatched:
		j.dispatch(fact.Node)
	case *JobStarted:
		j.State = Running
		j.Attempt, j.StartedAt = fact.Attempt, at
		j.Node, j.Run = fact.Node, fact.Run
		j.Alone, j.Abandoned = fact.Alone, false
	case *JobAccompanied:
		j.Alone = false
	case *JobSucceeded:
		j.setError("", "")
		j.endAttempt(Succeeded)
	case *JobFailed:
		j.fail(fact)
	case *JobInterrupted:
		if fact.Cause == NodeDied {
			j.Deaths++
			j.DiedOn = append(slices.Clip(j.DiedOn), j.Run)
		}
		if fact.Cause == NotCalled {
			j.Uncounted++
		}
		j.endAttempt(Queued)
		if j.Custody != nil {
			j.State = Dispatched
		}
	case *JobBlacklisted:
		j.setError(fact.Error, fact.Error)
		j.endAttempt(Blacklisted)
	case *JobArchived:
		j.endAttempt(Archived)
	case *JobHandedOver, *JobReturned, *JobTakenBack:
		j.evolveCustody(e, at)
	case *JobReportedLate:
		j.noteLateReport(fact)
	default:
		j.evolveRequest(e, at)
	}
}

// evolveRequest folds what operators ask for. Their commits may carry no
// condition, so each case checks that the request still applies.
func (j *Job) evolveRequest(e Event, at Position) {
	switch fact := e.Fact.(type) {
	case *JobRestarted:
		if fact.Attempt != j.Attempt || fact.Restarts != j.Restarts || !j.restartable() {
			return
		}
		if fact.Again {
			j.DoneBy = ""
		}
		if j.Custody == nil {
			j.restart(fact)
			return
		}
		custody := *j.Custody
		custody.Restart = true
		j.Custody = &custody
	case *JobCancelRequested:
		if fact.Attempt == j.Attempt && j.State == Running && j.CancelRequest == nil {
			j.CancelRequest = &Request{Actor: e.Actor, Reason: e.Reason}
		}
	case *JobCleared:
		j.clear(fact.Run)
	case *JobArchiveRequested:
		if j.ArchiveRequest == nil {
			j.ArchiveRequest = &Request{Actor: e.Actor, Reason: e.Reason}
		}
	case *JobEdited:
		if fact.Version == j.Edits+2 && (j.State == Failed || j.State == Blacklisted) {
			j.Edits++
			j.EditedAt, j.PayloadSize = at, fact.Payload.Size
			if fact.Index != nil {
				j.IndexedAt = at
			}
		}
	case *JobReindexed:
		if fact.PayloadVersion == j.Edits+1 {
			j.IndexedAt = at
		}
	}
}

func (j *Job) setError(text, summary string) {
	j.Error, j.Summary = text, summary
	j.Cancelled = false
}

func (j *Job) dispatch(node string) {
	j.State, j.Node = Dispatched, node
	j.NotBefore = time.Time{}
}

func (j *Job) endAttempt(state State) {
	j.State = state
	j.Run, j.CancelRequest = "", nil
	j.Alone, j.Cleared = false, false
	if state == Failed || state.Finished() {
		j.Custody = nil
	}
}

func (j *Job) fail(fact *JobFailed) {
	state := Retrying
	if fact.RetryAt.IsZero() {
		state = Failed
	}
	j.setError(fact.Error, fact.ErrorSummary())
	j.Cancelled = fact.Cancelled
	j.endAttempt(state)
	j.NotBefore = fact.RetryAt
	j.Abandoned = fact.Abandoned || fact.Summary == "" && SaysAbandoned(fact.Error)
	if fact.Unavailable {
		j.Uncounted++
	} else {
		j.Failures++
	}
}

// clear takes back the death of a run that has come back.
func (j *Job) clear(run string) {
	if j.State == Running && j.Run == run {
		j.Cleared = true
	}
	i := slices.Index(j.DiedOn, run)
	if i < 0 {
		return
	}
	j.DiedOn = slices.Delete(slices.Clone(j.DiedOn), i, i+1)
	j.Deaths--
	if j.State == Blacklisted {
		j.State = Queued
		j.setError("", "")
	}
}

func (j *Job) restart(fact *JobRestarted) {
	if j.State.Blocking() {
		j.State = Queued
	}
	j.NotBefore, j.Failures = time.Time{}, 0
	j.Deaths, j.DiedOn = 0, nil
	j.Abandoned = false
	j.Restarts++
	if fact.Automatic {
		j.AutomaticRestarts++
	} else {
		j.AutomaticRestarts = 0
	}
}

// oversized reports whether the job is blacklisted for its size. An operator who has restarted it has looked at it.
func (j *Job) oversized(policy Policy) bool {
	return policy.BlacklistAbove > 0 && j.PayloadSize > policy.BlacklistAbove && j.Restarts == j.AutomaticRestarts
}

// prerequisitesMet reports whether nothing outside its own stream holds the job back.
func (j *Job) prerequisitesMet() bool {
	return len(j.DependsOn) == 0 && (!j.IsUnit() || len(j.Reached) == len(j.Queues))
}

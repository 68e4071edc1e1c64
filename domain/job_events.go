package domain

import (
	"time"

	"github.com/google/uuid"
)

// JobCreated makes a job. It is the only event of its commit, whose position is
// the job's place in each of its queues.
type JobCreated struct {
	Type       string            `json:"jobType"`
	Queues     []string          `json:"queues"`
	Payload    Content           `json:"payload"`
	RunAt      time.Time         `json:"runAt,omitzero"`
	DependsOn  []uuid.UUID       `json:"dependsOn,omitempty"`
	Key        string            `json:"idempotencyKey,omitzero"`
	Attributes map[string]string `json:"attributes,omitempty"` // what the job can be searched by
	Packet     *Content          `json:"packet,omitzero"`      // the request that the payload was cut from
	Source     string            `json:"source,omitzero"`      // where it came from, such as a file's name
	CopyOf     uuid.UUID         `json:"copyOf,omitzero"`      // the job that this one resubmits
	Manual     bool              `json:"manual,omitzero"`      // an operator has run a schedule, or submitted a refused message
	Priority   Priority          `json:"priority,omitzero"`    // its submission's, or else its type's, or else its parent's

	// MoreValues holds the further values of attributes that have several, after the one in Attributes.
	MoreValues map[string][]string `json:"moreValues,omitempty"`
	// Truncated names the attributes that had more values than are recorded.
	Truncated []string `json:"truncated,omitempty"`

	// These are all zero for the first job of a flow.
	Parent uuid.UUID `json:"parent,omitzero"` // the job whose success made this one
	Origin uuid.UUID `json:"origin,omitzero"` // the first job of its flow
	Depth  int       `json:"depth,omitzero"`  // how many parents lie above it
	// The parent's type and first queue, so that a flow can be counted and proved without looking the parent up.
	ParentType  string `json:"parentType,omitzero"`
	ParentQueue string `json:"parentQueue,omitzero"`

	// FromPacket names the attributes that a follow-up's splitter found only in the packet around it, which is not kept.
	FromPacket []string `json:"fromPacket,omitempty"`

	// AlreadyMade is the follow-ups that a copy's message has had. The copy makes none of their types.
	AlreadyMade []MadeFollowUp `json:"alreadyMade,omitempty"`

	Acknowledgement *Acknowledgement `json:"acknowledgement,omitzero"`
	Trace           *Trace           `json:"trace,omitzero"`
}

// JobQueued says that the queue's owner has the job in its plan.
type JobQueued struct{}

// JobReachedHead says that a unit heads one of its queues. It is repeated when Behind changes.
type JobReachedHead struct {
	Queue string `json:"queue"`
	// Behind is the priority of the jobs behind the unit in that queue, if it is above the unit's own.
	Behind Priority `json:"behind,omitzero"`
}

// JobDependencyFinished says that a job which this one waits for has finished.
type JobDependencyFinished struct {
	Dependency uuid.UUID `json:"dependency"`
	Place      Position  `json:"place"` // the waiting job's, by which it is found in a long queue
}

// JobDispatched hands a queue's head to a node.
type JobDispatched struct {
	Node  string `json:"node"`
	Epoch uint64 `json:"epoch"`
}

// JobStarted begins an attempt. It is durable before the processor is called.
type JobStarted struct {
	Attempt int    `json:"attempt"`
	Node    string `json:"node"`
	Run     string `json:"run"`
	Epoch   uint64 `json:"epoch"`
	Alone   bool   `json:"alone,omitzero"` // a suspect, with no other job on its node
	// AgentTime, here and on the events that end an attempt, is when it happened by a remote agent's clock.
	AgentTime time.Time `json:"agentTime,omitzero"`
	// Configuration is the version from which an agent had the job's program. A node's follows from Run.
	Configuration int `json:"configuration,omitzero"`
}

// JobAccompanied says that a suspect has run alone for as long as its node can
// afford, and that other jobs now run beside it.
type JobAccompanied struct {
	Attempt int `json:"attempt"`
}

// JobSucceeded finishes a job.
type JobSucceeded struct {
	Attempt   int       `json:"attempt"`
	Result    *Content  `json:"result,omitzero"`
	Log       *Content  `json:"log,omitzero"`
	AgentTime time.Time `json:"agentTime,omitzero"`
	// FollowUps are the jobs that this success creates. Their JobCreated come later in the ledger.
	FollowUps *FollowUps `json:"followUps,omitzero"`
	// Ignored says why the job did nothing, in words that quote no payload.
	Ignored string `json:"ignored,omitzero"`
	// Sent is what the attempt sent to a receiver, where that is not the payload.
	Sent *Content `json:"sent,omitzero"`
}

// JobFailed ends an attempt. With RetryAt the job is RETRYING, without it FAILED.
type JobFailed struct {
	Attempt int `json:"attempt"`
	// Error is content: it may quote a program, a reply or the payload.
	Error string `json:"error"`
	// Summary is the error in Jobledger's own words. Format 1 has none, so read it with ErrorSummary.
	Summary string    `json:"summary,omitzero"`
	RetryAt time.Time `json:"retryAt,omitzero"`
	// Unavailable says that another system was away, so the attempt does not count.
	Unavailable bool `json:"unavailable,omitzero"`
	Cancelled   bool `json:"cancelled,omitzero"`
	// Abandoned says that the processor never returned, and may still be at work.
	Abandoned bool      `json:"abandoned,omitzero"`
	Log       *Content  `json:"log,omitzero"`
	AgentTime time.Time `json:"agentTime,omitzero"`
	Sent      *Content  `json:"sent,omitzero"` // as in JobSucceeded
}

// JobInterrupted ends an attempt through no fault that the processor reported.
// The job is QUEUED again and keeps its attempts.
type JobInterrupted struct {
	Attempt int          `json:"attempt"`
	Cause   Interruption `json:"cause"`
	Log     *Content     `json:"log,omitzero"`
}

// Interruption is why an attempt was interrupted.
type Interruption string

// The causes of an interruption. Only NodeDied counts against the job.
const (
	NodeDied     Interruption = "node died"
	NodeStopped  Interruption = "node stopped"
	LeaseLost    Interruption = "lease lost"
	DatabaseLost Interruption = "database lost"
	AgentStopped Interruption = "agent stopped"
	// NotCalled says that the job was started ahead of a free worker, and was put back before its processor was called.
	NotCalled Interruption = "put back before it ran"
)

// JobCleared says that a node which was found dead while it ran the job has come back, so the job did not
// take it down. That death no longer counts, whether it is recorded before this or after, and neither does
// a blacklisting that followed from it.
type JobCleared struct {
	Run string `json:"run"` // that was found dead
}

// JobBlacklisted takes a job out of the running until an operator acts.
type JobBlacklisted struct {
	Error string `json:"error"`
}

// JobRestarted gives a job fresh attempts, at once. It names the job's latest
// attempt and earlier restarts, so that one which comes too late changes nothing.
type JobRestarted struct {
	Attempt   int  `json:"attempt"`
	Restarts  int  `json:"restarts,omitzero"`
	Automatic bool `json:"automatic,omitzero"`
	// Again says that the operator wants it run although an agent has reported its success.
	Again bool `json:"again,omitzero"`
}

// JobCancelRequested asks the node that runs an attempt to end it.
type JobCancelRequested struct {
	Attempt int `json:"attempt"`
}

// JobArchiveRequested flags a job, which keeps its place and is archived when its turn comes.
type JobArchiveRequested struct{}

// JobArchived finishes a job that an operator gave up.
type JobArchived struct{}

// JobEdited adds a version of the payload. The earlier ones stay.
type JobEdited struct {
	Version int     `json:"version"` // the submitted payload is version 1
	Payload Content `json:"payload"`
	Index   *Index  `json:"index,omitzero"` // the attributes of the new payload; nil in format 1, where an edit left them alone
}

func (*JobCreated) EventType() string            { return "JobCreated" }
func (*JobQueued) EventType() string             { return "JobQueued" }
func (*JobReachedHead) EventType() string        { return "JobReachedHead" }
func (*JobDependencyFinished) EventType() string { return "JobDependencyFinished" }
func (*JobDispatched) EventType() string         { return "JobDispatched" }
func (*JobStarted) EventType() string            { return "JobStarted" }
func (*JobAccompanied) EventType() string        { return "JobAccompanied" }
func (*JobSucceeded) EventType() string          { return "JobSucceeded" }
func (*JobFailed) EventType() string             { return "JobFailed" }
func (*JobInterrupted) EventType() string        { return "JobInterrupted" }
func (*JobCleared) EventType() string            { return "JobCleared" }
func (*JobBlacklisted) EventType() string        { return "JobBlacklisted" }
func (*JobRestarted) EventType() string          { return "JobRestarted" }
func (*JobCancelRequested) EventType() string    { return "JobCancelRequested" }
func (*JobArchiveRequested) EventType() string   { return "JobArchiveRequested" }
func (*JobArchived) EventType() string           { return "JobArchived" }
func (*JobEdited) EventType() string             { return "JobEdited" }

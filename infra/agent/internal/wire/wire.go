// Package wire is what an agent and a node say to each other: JSON, by POST, below agents.Path.
//
// Every call can be repeated. Agents and nodes of different releases must get
// along, so fields are only ever added.
package wire

import (
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/agents"
	"github.com/jobledger/jobledger/engine/channels"
)

// The calls.
const (
	CallSubmit   = "submit"   // Forward, answered by Forwarded
	CallSync     = "sync"     // Sync, answered by Work
	CallPayloads = "payloads" // Fetch, answered by Fetched
	CallRefusals = "refusals" // Refusals, answered by Kept
	CallUpload   = "upload"   // Part, answered by Arrived
)

// A call carries items until it has passed BatchBytes, or has BatchItems.
const (
	BatchBytes = 4 << 20
	BatchItems = 500
)

// DefaultMaxPayload is what an agent takes until it has heard the cluster's limit, unless it has one of its own.
const DefaultMaxPayload = 64 << 20

// MaxUpload is the highest max_payload that an agent can have.
const MaxUpload = 1 << 30

// Caller says which agent calls.
type Caller struct {
	Agent string `json:"agent"`
	Spool string `json:"spool"`
}

// Submission is a message that an agent has taken.
type Submission struct {
	ID           uuid.UUID       `json:"id"`
	Type         string          `json:"type"`
	ContentType  string          `json:"contentType,omitzero"`
	Payload      []byte          `json:"payload"`
	Queues       []string        `json:"queues,omitempty"`
	DependsOn    []uuid.UUID     `json:"dependsOn,omitempty"`
	RunAt        time.Time       `json:"runAt,omitzero"`
	Key          string          `json:"key"`
	Sender       string          `json:"sender"`
	Source       string          `json:"source,omitzero"`
	DefaultQueue string          `json:"defaultQueue,omitzero"`
	Priority     domain.Priority `json:"priority,omitzero"`
	// Uploaded is the size of a payload that was sent ahead in parts, and is left out here.
	Uploaded int64 `json:"uploaded,omitzero"`

	Trace domain.Trace `json:"trace,omitzero"`
}

// Forward is the oldest submissions in an agent's spool.
type Forward struct {
	Caller
	Submissions []Submission `json:"submissions"`
}

// Forwarded says that they are all durable, as jobs or as refused messages.
type Forwarded struct {
	Refusals []string `json:"refusals,omitempty"` // for the agent's log, so they quote no payload
}

// Sync is an agent's oldest reports. An answer acknowledges them all.
type Sync struct {
	Caller
	Reports []agents.Report     `json:"reports,omitempty"`
	Backlog agents.Backlog      `json:"backlog"`
	Sources []channels.Snapshot `json:"sources,omitempty"`
	Digest  string              `json:"digest,omitzero"` // of the Work that it has
}

// Work is all that an agent is to know. With the Digest that was sent, the rest is left out.
type Work struct {
	Digest string `json:"digest"`
	// Refusal says why this spool is handed no jobs.
	Refusal string `json:"refusal,omitzero"`
	// Jobs is the oldest that it holds. Through, if set, says that there are more, after that position.
	Jobs    []Job           `json:"jobs,omitempty"`
	Through domain.Position `json:"through,omitzero"`
	// Types is the job types that it runs, and Known those that can be submitted.
	Types      map[string]Type `json:"types,omitempty"`
	Known      []string        `json:"known,omitempty"`
	MaxPayload int64           `json:"maxPayload,omitzero"`
}

// Job is a job that an agent holds.
type Job struct {
	ID       uuid.UUID       `json:"id"`
	HandedAt domain.Position `json:"handedAt"`
	Position domain.Position `json:"position"`
	Type     string          `json:"type"`
	Queues   []string        `json:"queues"`
	Priority domain.Priority `json:"priority,omitzero"`
	// It may start once it is Ready, or the job After has succeeded at this agent.
	After uuid.UUID `json:"after,omitzero"`
	Ready bool      `json:"ready,omitzero"`
	// Fence comes with Ready. It follows the log's head, and so is no part of the Digest.
	Fence domain.Position `json:"fence,omitzero"`

	Attempt   int  `json:"attempt,omitzero"`
	Uncounted int  `json:"uncounted,omitzero"`
	Failures  int  `json:"failures,omitzero"`
	Running   bool `json:"running,omitzero"`

	Paused   bool   `json:"paused,omitzero"`
	Recalled bool   `json:"recalled,omitzero"`
	Cancel   string `json:"cancel,omitzero"` // the error with which to end Attempt
}

// Type is how an agent runs the jobs of a type.
type Type struct {
	Command []string          `json:"command,omitempty"`
	Dir     string            `json:"dir,omitzero"`
	Env     map[string]string `json:"env,omitempty"`
	Secrets []string          `json:"secrets,omitempty"` // the parts of Command that are to be masked
	Workers int               `json:"workers,omitzero"`
	// Script is kept centrally. Its path at the agent is added to Command.
	Script       []byte `json:"script,omitzero"`
	ScriptName   string `json:"scriptName,omitzero"`
	ScriptSHA256 string `json:"scriptSha256,omitzero"`

	Attempts    int           `json:"attempts"`
	Backoff     time.Duration `json:"backoffNs"`
	MaxBackoff  time.Duration `json:"maxBackoffNs"`
	Timeout     time.Duration `json:"timeoutNs"`
	Concurrency int           `json:"concurrency,omitzero"`

	Configuration int `json:"configuration,omitzero"` // the version that all this is from
}

// Fetch asks for the payloads of held jobs.
type Fetch struct {
	Caller
	Jobs []uuid.UUID `json:"jobs"`
}

// Fetched is the first of them, without those that the agent no longer holds.
type Fetched struct {
	Payloads []Payload `json:"payloads"`
}

// Payload is a held job's, with all else that only its processor needs.
type Payload struct {
	Job         uuid.UUID       `json:"job"`
	HandedAt    domain.Position `json:"handedAt"`
	ContentType string          `json:"contentType,omitzero"`
	SHA256      string          `json:"sha256"`
	Data        []byte          `json:"data"`
	Format      int             `json:"format,omitzero"` // as in domain.Content

	Position   domain.Position     `json:"position,omitzero"`
	CreatedAt  time.Time           `json:"createdAt,omitzero"`
	CreatedBy  string              `json:"createdBy,omitzero"`
	Attributes map[string]string   `json:"attributes,omitempty"`
	MoreValues map[string][]string `json:"moreValues,omitempty"`
	Truncated  []string            `json:"truncated,omitempty"`
	Origin     uuid.UUID           `json:"origin,omitzero"`
	Trace      *domain.Trace       `json:"trace,omitzero"`
}

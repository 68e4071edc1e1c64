package apiclient

import (
	"io"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// Request is a GraphQL query or mutation.
type Request struct {
	Document  string    `json:"query"`
	Variables Variables `json:"variables,omitempty"`
	// MinPosition makes the node wait until its read models have reached that position.
	MinPosition string `json:"-"`
}

// Variables are the values of a GraphQL document's variables. Each must encode as JSON.
type Variables map[string]any

// Submission is one message, which becomes a job, or several if it is a packet.
type Submission struct {
	Type        string
	Payload     *io.SectionReader
	ContentType string
	Queues      []string
	DependsOn   []string
	RunAt       time.Time
	Priority    domain.Priority
	FileName    string // by which a search finds the jobs
	// Key is the idempotency key. With one, a node that is unavailable is asked again.
	Key string
}

// Receipt says that jobs are durable.
type Receipt struct {
	Jobs     []Submitted `json:"jobs"`
	Position string      `json:"position"`
}

// Submitted is a job that a submission made, or had made before.
type Submitted struct {
	ID        string `json:"id"`
	Queue     string `json:"queue"`
	Duplicate bool   `json:"duplicate"`
}

// Code is the kind of a GraphQL error.
type Code string

// The codes on which a caller acts.
const (
	Forbidden   Code = "FORBIDDEN"
	NotFound    Code = "NOT_FOUND"
	SlowClient  Code = "SLOW_CLIENT"
	Timeout     Code = "TIMEOUT"
	Unavailable Code = "UNAVAILABLE"
)

// Error is a node's refusal.
type Error struct {
	Status     int    // of the HTTP answer; 200 for most GraphQL errors
	Code       Code   // empty unless the refusal is GraphQL's
	Detail     string // the cause, and what to do
	RetryAfter time.Duration
}

func (e *Error) Error() string { return e.Detail }

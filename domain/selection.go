package domain

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Selection names the jobs that a command is for: by id, or else by filter.
type Selection struct {
	IDs    []uuid.UUID
	Filter JobFilter
}

// JobFilter chooses jobs. Every field that is set must match.
type JobFilter struct {
	States      []State
	Type        string
	Queue       string
	Node        string
	CreatedFrom time.Time // inclusive
	CreatedTo   time.Time // exclusive
	Cause       string    // why the job's queue is stalled
	Search      string

	QueuePrefix string           // the start of the name of one of the job's queues
	Attributes  []AttributeMatch // all must hold
	Truncated   string           // an attribute of which the job had more values than are recorded

	// A list that is nil is not set. One that is empty matches no job.
	Types []string    `json:",omitzero"`
	IDs   []uuid.UUID `json:",omitzero"`
	// ChangedSince matches the jobs with an event after this position.
	ChangedSince Position `json:",omitzero"`

	Outcome    Outcome `json:",omitzero"`
	ParentType string  `json:",omitzero"` // made as follow-ups by jobs of this type, which leaves out their copies
	Copies     bool    `json:",omitzero"` // only jobs that resubmit another
}

// Empty reports whether the filter would match every job.
func (f JobFilter) Empty() bool {
	return len(f.States) == 0 && f.Type == "" && f.Queue == "" && f.Node == "" &&
		f.CreatedFrom.IsZero() && f.CreatedTo.IsZero() && f.Cause == "" && f.Search == "" &&
		f.Types == nil && f.IDs == nil && f.ChangedSince == 0 &&
		f.QueuePrefix == "" && len(f.Attributes) == 0 && f.Truncated == "" &&
		f.Outcome == "" && f.ParentType == "" && !f.Copies
}

// AttributeMatch holds for a job if one of the values of its attribute Name has the same [ExactValue] as Value.
type AttributeMatch struct{ Name, Value string }

// Holds reports whether a job with an index matches.
func (m AttributeMatch) Holds(x Index) bool {
	wanted := ExactValue(m.Value)
	return slices.ContainsFunc(x.Values(m.Name), func(value string) bool { return ExactValue(value) == wanted })
}

// paddedDigits is the length of the shortest numbers that SAP fills up with zeros, such as those of orders.
// Shorter values are codes, whose zeros count: the plants 0001 and 1 are two.
const paddedDigits = 10

// ExactValue returns the form in which an attribute's values are compared: without the
// blanks around it and, for a number of ten digits or more, without its leading zeros.
func ExactValue(value string) string {
	value = strings.TrimSpace(value)
	if len(value) < paddedDigits || strings.Trim(value, "0123456789") != "" {
		return value
	}
	return Unpadded(value)
}

package domain

import (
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
}

// Empty reports whether the filter would match every job.
func (f JobFilter) Empty() bool {
	return len(f.States) == 0 && f.Type == "" && f.Queue == "" && f.Node == "" &&
		f.CreatedFrom.IsZero() && f.CreatedTo.IsZero() && f.Cause == "" && f.Search == ""
}

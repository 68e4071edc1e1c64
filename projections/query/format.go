package query

import (
	"math"
	"strings"
	"time"
)

// What the built-in projections and the queries must agree on.

// The built-in projections. They are one fold with one checkpoint, stored under
// the first name, since a queue's counters follow from its jobs' transitions.
const (
	JobsProjection   = "jobs"
	QueuesProjection = "queues"
)

const (
	// MaxTrail is how many of a job's commits its row lists. Later ones are looked for in its stream.
	MaxTrail = 64
	// NotEnded stands in job_places for the position at which an unfinished unit will end.
	NotEnded = math.MaxInt64

	maxTermBytes = 512
)

// CountSpans gives the lengths of the periods, longest first, by which job_counts
// counts jobs' creation. Beside them, span zero counts all time.
func CountSpans() []time.Duration { return []time.Duration{time.Hour, time.Second} }

// Term gives the form in which an attribute's value is stored and searched for:
// case, padding and leading zeros do not matter.
func Term(value string) string {
	term := strings.ToLower(strings.TrimSpace(value))
	if trimmed := strings.TrimLeft(term, "0"); trimmed != "" {
		term = trimmed
	}
	return strings.ToValidUTF8(term[:min(len(term), maxTermBytes)], "")
}

// Package waiting says why jobs wait. It is the only place that does: a job's own page, the list of
// stalls, the metrics and the alerts all ask it, so they cannot disagree.
//
// A job waits behind the head of its queue, and a head waits for one of the causes in this file. A cause is a stall
// if the queue does not move while it lasts. The others are a job's turn not having come, as in a backlog that drains.
// A cause is in Jobledger's own words, and names no job type that the caller may not see.
package waiting

import (
	"fmt"
	"time"

	"github.com/jobledger/jobledger/domain"
)

// Kind is a sort of cause.
type Kind string

// The kinds of cause.
const (
	Failed      Kind = "FAILED"       // the head is RETRYING, FAILED or BLACKLISTED
	Outage      Kind = "OUTAGE"       // the system behind its job type is unavailable
	Paused      Kind = "PAUSED"       // by an operator
	NoExecutor  Kind = "NO_EXECUTOR"  // no node can run it
	SilentAgent Kind = "SILENT_AGENT" // the agent that has it does not call
	Delayed     Kind = "DELAYED"      // it was submitted for a later time
	Workers     Kind = "WORKERS"      // other jobs hold its node's workers or memory
	Limit       Kind = "LIMIT"        // of a resource, or of its job type
	Hidden      Kind = "HIDDEN"       // it is a job that the caller may not see
	Turn        Kind = "TURN"         // nothing but the jobs before it
)

// Kinds lists every kind.
func Kinds() []Kind {
	return []Kind{Failed, Outage, Paused, NoExecutor, SilentAgent, Delayed, Workers, Limit, Hidden, Turn}
}

// Cause is why a head has not started.
type Cause struct {
	Kind Kind
	// Text is the same for all queues that wait alike, and stays the same while they do.
	Text    string
	Stalled bool
	Since   time.Time
	// Elsewhere says that the cause is that of a job in another queue, which the head waits for.
	Elsewhere bool

	detail  string // in place of Text, for one job
	jobType string // of the job whose cause it is
}

const elsewhere = "waiting for a job in another queue: "

// String returns the cause as lists show it and filters take it.
func (c Cause) String() string {
	if c.Elsewhere {
		return elsewhere + c.Text
	}
	return c.Text
}

// Remedy says what an operator can do about the cause.
func (c Cause) Remedy() string {
	switch {
	case c.Kind == Failed:
		return fmt.Sprintf("Repair the jobs of the cause %.300q", c.Text)
	case c.Kind == Paused:
		return "Resume what is paused"
	case c.Kind == Delayed:
		return "Restart the delayed job to run it now, or archive it"
	case c.Stalled:
		return "The jobs run by themselves once that is mended"
	}
	return "The jobs run by themselves"
}

func (c Cause) notBefore(t time.Time) Cause {
	if t.After(c.Since) {
		c.Since = t
	}
	return c
}

// Waits reports whether a job in a state has yet to run, or to run again.
func Waits(state domain.State) bool { return !state.Finished() && state != domain.Running }

func unstarted(state domain.State) bool { return Waits(state) && !state.Blocking() }

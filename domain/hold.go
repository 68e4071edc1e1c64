package domain

import (
	"cmp"
	"fmt"
	"time"

	"github.com/google/uuid"
)

// HoldStream records the legal holds.
const HoldStream = "holds"

// QueueHeld puts a queue under a legal hold: none of its jobs is deleted until QueueReleased. They still run.
type QueueHeld struct {
	Queue string `json:"queue"`
}

// QueueReleased ends a legal hold.
type QueueReleased struct {
	Queue string `json:"queue"`
}

func (*QueueHeld) EventType() string     { return "QueueHeld" }
func (*QueueReleased) EventType() string { return "QueueReleased" }

// Hold is a legal hold in force.
type Hold struct {
	Queue string
	Request
	Since time.Time
}

// Holds is the fold of HoldStream, by queue.
type Holds map[string]*Hold

// Evolve folds a commit of the stream.
func (h Holds) Evolve(commit Commit) {
	for _, e := range commit.Events {
		switch fact := e.Fact.(type) {
		case *QueueHeld:
			h[fact.Queue] = &Hold{fact.Queue, Request{Actor: e.Actor, Reason: e.Reason}, commit.At}
		case *QueueReleased:
			delete(h, fact.Queue)
		}
	}
}

// Coverage says which hold covers a queue. A hold covers every spelling of a material number.
type Coverage map[string]*Hold

// Coverage indexes the holds by their unpadded names. Of two spellings, the older hold stands for both.
func (h Holds) Coverage() Coverage {
	coverage := make(Coverage, len(h))
	for queue, hold := range h {
		if other := coverage.On(queue); other == nil || hold.Since.Before(other.Since) {
			coverage[Unpadded(queue)] = hold
		}
	}
	return coverage
}

// On returns the hold that covers a queue, or nil.
func (c Coverage) On(queue string) *Hold { return c[Unpadded(queue)] }

// Hold decides the wish to put a queue under a legal hold.
func (h Holds) Hold(queue string, r Request) (Event, error) {
	if hold := h.Coverage().On(queue); hold != nil {
		return Event{}, fmt.Errorf("queue %q is already under a legal hold, by %s", hold.Queue, hold.Actor)
	}
	return r.Event(uuid.Nil, &QueueHeld{queue}), nil
}

// Release decides the wish to end a legal hold: the one of that name, or else the one on another spelling.
func (h Holds) Release(queue string, r Request) (Event, error) {
	hold := cmp.Or(h[queue], h.Coverage().On(queue))
	if hold == nil {
		return Event{}, fmt.Errorf("queue %q is under no legal hold", queue)
	}
	return r.Event(uuid.Nil, &QueueReleased{hold.Queue}), nil
}

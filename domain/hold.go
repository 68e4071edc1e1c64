package domain

import (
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

var _ = [...]struct{}{declare[QueueHeld](), declare[QueueReleased]()}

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

// Hold decides the wish to put a queue under a legal hold.
func (h Holds) Hold(queue string, r Request) (Event, error) {
	if hold := h[queue]; hold != nil {
		return Event{}, fmt.Errorf("queue %q is already under a legal hold, by %s", queue, hold.Actor)
	}
	return r.Event(uuid.Nil, &QueueHeld{queue}), nil
}

// Release decides the wish to end a legal hold.
func (h Holds) Release(queue string, r Request) (Event, error) {
	if h[queue] == nil {
		return Event{}, fmt.Errorf("queue %q is under no legal hold", queue)
	}
	return r.Event(uuid.Nil, &QueueReleased{queue}), nil
}

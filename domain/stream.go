package domain

import (
	"strings"

	"github.com/google/uuid"
)

// Position is a commit's place in the log. Positions rise in commit order and
// may have gaps. Zero lies before the first commit.
type Position uint64

// The streams that belong to no queue. Every executor follows them.
const (
	// ClusterStream records which node owns which slots.
	ClusterStream = "cluster"
	// ControlStream records the operators' switches, such as pauses.
	ControlStream = "control"
)

const (
	queuePrefix = "queue-"
	unitPrefix  = "unit-"
)

// QueueStream names the stream of a queue.
func QueueStream(queue string) string { return queuePrefix + queue }

// UnitStream names the stream of a unit, a job that stands in several queues.
func UnitStream(job uuid.UUID) string { return unitPrefix + job.String() }

// StreamQueue returns the queue that a stream belongs to, if there is one.
func StreamQueue(stream string) (queue string, ok bool) {
	if queue, ok = strings.CutPrefix(stream, queuePrefix); ok {
		return queue, true
	}
	return "", false
}

// IsUnitStream reports whether a stream belongs to a unit.
func IsUnitStream(stream string) bool { return strings.HasPrefix(stream, unitPrefix) }

// Slot is a fixed share of all queues: what the orchestrator assigns to nodes.
type Slot int16

const (
	// Slots is how many slots there are. It is part of the stored format.
	Slots = 256
	// EverySlot is the slot of a stream that all executors follow.
	EverySlot Slot = -1
)

// QueueSlot returns the slot of a queue: its FNV-1a hash, folded to eight bits.
func QueueSlot(queue string) Slot {
	hash := uint32(2166136261)
	for i := range len(queue) {
		hash = (hash ^ uint32(queue[i])) * 16777619
	}
	return Slot((hash ^ hash>>8 ^ hash>>16 ^ hash>>24) % Slots)
}

// StreamSlot returns the slot of a queue's stream, and EverySlot for any other.
func StreamSlot(stream string) Slot {
	if queue, ok := StreamQueue(stream); ok {
		return QueueSlot(queue)
	}
	return EverySlot
}

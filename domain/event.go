package domain

import (
	"time"

	"github.com/google/uuid"
)

// Commit is one or more events that were appended to one stream together.
// Readers share commits, so nobody may change one.
type Commit struct {
	Position Position
	Stream   string
	At       time.Time // by the ledger's clock
	Events   []Event
}

// Event is one thing that happened, with who did it and why.
type Event struct {
	Job    uuid.UUID // zero when the event is about no single job
	Actor  string
	Reason string
	Fact   Fact
}

// Fact is what an event says: a pointer to one of this package's event types,
// such as *JobCreated. Later releases add types, so ignore those you do not know.
type Fact interface {
	// EventType is the name under which the fact is stored.
	EventType() string
}

// NodeActor is the actor of the events that a node writes by itself.
func NodeActor(node string) string { return "node:" + node }

// Content describes bytes that the ledger keeps: a payload, a result or a log.
type Content struct {
	Type   string  `json:"contentType,omitzero"`
	Size   int64   `json:"size"`
	SHA256 string  `json:"sha256"` // in hex
	In     Storage `json:"in"`
	Text   string  `json:"text,omitzero"` // the bytes themselves, when In is InEvent
	// Format, on a payload, says by which rules its bytes are read. It is PayloadFormat, or zero for format 1.
	Format int `json:"format,omitzero"`
}

// PayloadFormat is the Format of a payload that is submitted to this release.
const PayloadFormat = 2

// Storage says where a content's bytes lie.
type Storage string

// The places for a content's bytes.
const (
	InEvent  Storage = "event"  // in Content.Text
	InCommit Storage = "commit" // beside the commit's events, where followers do not read them
	InBlob   Storage = "blob"   // in the blob store, under their SHA-256
)

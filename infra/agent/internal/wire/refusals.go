package wire

import (
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/refused"
)

// Refusal is a message that an agent's port or one of its sources has refused.
type Refusal struct {
	Submission
	Via          string   `json:"via"`
	Reason       string   `json:"reason"`
	Summary      string   `json:"summary,omitzero"`
	Malformed    []string `json:"malformed,omitempty"`
	Acknowledged bool     `json:"acknowledged,omitzero"`
	Original     string   `json:"original,omitzero"`
	Unread       bool     `json:"unread,omitzero"`
	// WaitedMillis is the time since it was refused. It is a span, so that the agent's clock need not be right.
	WaitedMillis int64 `json:"waitedMillis,omitzero"`
}

// NoteWait sets WaitedMillis from the time in the message's id.
func (r *Refusal) NoteWait() {
	r.WaitedMillis = time.Since(time.Unix(r.ID.Time().UnixTime())).Milliseconds()
}

// RefusalOf returns a message in the form in which it is spooled and sent.
func RefusalOf(m refused.Message) Refusal {
	return Refusal{
		Submission: Submission{
			ID: uuid.Must(uuid.NewV7()), Type: m.Type, ContentType: m.ContentType, Payload: m.Payload, Queues: m.Queues,
			DependsOn: m.DependsOn, RunAt: m.RunAt, Key: m.Key, Sender: m.Sender, DefaultQueue: m.DefaultQueue, Priority: m.Priority,
		},
		Via: m.Source, Reason: m.Reason, Summary: m.Summary, Malformed: m.Malformed,
		Acknowledged: m.Acknowledged, Original: m.Original, Unread: m.Unread,
	}
}

// Message undoes RefusalOf.
func (r *Refusal) Message() refused.Message {
	return refused.Message{
		Type: r.Type, ContentType: r.ContentType, Payload: r.Payload, Queues: r.Queues, DependsOn: r.DependsOn, RunAt: r.RunAt,
		Key: r.Key, Sender: r.Sender, Source: r.Via, Reason: r.Reason, Summary: r.Summary,
		DefaultQueue: r.DefaultQueue, Priority: r.Priority, Malformed: r.Malformed,
		Acknowledged: r.Acknowledged, Original: r.Original, Unread: r.Unread,
		Waited: time.Duration(r.WaitedMillis) * time.Millisecond,
	}
}

// Refusals is the oldest refused messages in an agent's spool.
type Refusals struct {
	Caller
	Messages []Refusal `json:"messages"`
}

// Kept says how many refused messages are in the cluster's list: all that were sent.
type Kept struct {
	Messages int `json:"messages"`
}

// Part is a piece of a payload that has more than BatchBytes. One without data only asks what has arrived.
type Part struct {
	Caller
	Message uuid.UUID `json:"message"`
	Start   int64     `json:"start"`
	Data    []byte    `json:"data,omitempty"`
}

// Arrived says where the next part starts.
type Arrived struct {
	Bytes int64 `json:"bytes"`
}

package intake

import (
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
)

// Rejection is a message that a source has taken from its sender, and that cannot become a job.
type Rejection struct {
	Submission
	Reason error
	// Original says where the source leaves the message itself, such as "rejected/a.xml". It may be empty.
	Original string
	// Unread says that Payload lacks the message's bytes, because it is too large or cannot be read.
	Unread bool
}

// Refused returns a submission in the form in which the list of refused messages keeps it.
func (s *Submission) Refused(r domain.Request, via string, reason error) refused.Message {
	return refused.Message{
		Type: s.Type, Queues: s.Queues, DependsOn: s.DependsOn, RunAt: s.RunAt, Key: s.Key, Sender: r.Actor, Source: via,
		DefaultQueue: s.DefaultQueue, Priority: s.Priority, Malformed: s.Malformed,
		ContentType: s.Payload.ContentType, Payload: s.Payload.Data, Reason: reason.Error(), Summary: redact.Summary(reason),
	}
}

// Message returns the rejection as an entry of the list of refused messages.
func (j *Rejection) Message(r domain.Request, via string) refused.Message {
	m := j.Refused(r, via, j.Reason)
	m.Acknowledged = true
	m.Original, m.Unread = j.Original, j.Unread
	return m
}

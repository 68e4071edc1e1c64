// Package followup is the rules by which a job's success creates other jobs. Only [LoadDue] and [Reader] do I/O.
//
// An attempt gathers its follow-ups in a [Draft]. Their [List] is stored before the job's transaction
// commits, and the marker and JobSucceeded record it with their ids. The leader finds what is [Due] by
// following the ledger, and appends the [List.Entries]. Nothing is worked out anew by then, so
// whoever does that, and however often, comes to the same jobs, and a key lets only one of those appends through.
package followup

import (
	"cmp"
	"fmt"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// keyScope is a reserved queue name, so no sender's key can meet a follow-up's.
const keyScope = "jobledger.follow-ups"

// List is the stored form of a job's follow-ups. It leaves out what they inherit.
type List struct {
	// The parent's commits with its JobCreated and with the payload that it ran on.
	CreatedAt domain.Position `json:"createdAt"`
	PayloadAt domain.Position `json:"payloadAt"`
	// Trace is that of the attempt which made the list.
	Trace *domain.Trace `json:"trace,omitzero"`
	// Index is the attributes that the parent ran with, if they are no longer those of its JobCreated.
	Index *domain.Index `json:"index,omitzero"`

	Jobs []Job `json:"jobs"`
	// Data holds the small payloads that are not the parent's, by their SHA-256.
	Data map[string][]byte `json:"data,omitempty"`
}

// Job is one follow-up.
type Job struct {
	Type       string              `json:"jobType"`
	Queues     []string            `json:"queues"`
	Payload    *domain.Content     `json:"payload,omitzero"` // nil for the parent's
	Attributes map[string]string   `json:"attributes,omitempty"`
	MoreValues map[string][]string `json:"moreValues,omitempty"`
	Truncated  []string            `json:"truncated,omitempty"`
	FromPacket []string            `json:"fromPacket,omitempty"`
	Priority   domain.Priority     `json:"priority,omitzero"` // zero for the parent's
}

// Parent is what follow-ups take over from the job that makes them.
type Parent struct {
	ID      uuid.UUID
	Created *domain.JobCreated
	Payload domain.Content // which an edit may have replaced
	Trace   *domain.Trace  // of its attempt

	reindexed bool
}

// WithIndex returns the parent with the attributes that an edit or a reindexing has given it.
func (p Parent) WithIndex(x domain.Index) Parent {
	created := *p.Created
	created.SetIndex(x)
	p.Created, p.reindexed = &created, true
	return p
}

// ParentOf reads a parent from its commits at a list's CreatedAt and PayloadAt.
func ParentOf(creation, payload *ledger.Commit) (parent Parent, _ error) {
	if creation.Position == 0 || payload.Position == 0 {
		return parent, ledger.ErrNoContent
	}
	commit, err := creation.Decode()
	if err != nil {
		return parent, err
	}
	created, ok := commit.Events[0].Fact.(*domain.JobCreated)
	if !ok {
		return parent, fmt.Errorf("the commit at position %d creates no job", creation.Position)
	}
	parent = Parent{ID: commit.Events[0].Job, Created: created, Payload: created.Payload}
	if payload.Position != creation.Position {
		commit, err = payload.Decode()
		parent.Payload, _ = ledger.PayloadOf(commit)
	}
	return parent, err
}

// DecodeList reads the list that a success has recorded.
func DecodeList(of *domain.FollowUps, data []byte) (*List, error) {
	list := new(List)
	if err := json.Unmarshal(data, list); err != nil {
		return nil, err
	}
	if len(list.Jobs) != of.Count {
		return nil, fmt.Errorf("the list has %d follow-ups, and its event says %d", len(list.Jobs), of.Count)
	}
	return list, nil
}

// child returns a follow-up's event. It inherits each attribute for which it has no value of its own.
func (p Parent) child(j *Job) *domain.JobCreated {
	created := &domain.JobCreated{
		Type: j.Type, Queues: j.Queues, Payload: *cmp.Or(j.Payload, &p.Payload),
		Attributes: p.Created.Attributes, MoreValues: p.Created.MoreValues, Truncated: p.Created.Truncated,
		Parent: p.ID, Origin: cmp.Or(p.Created.Origin, p.ID), Depth: p.Created.Depth + 1, Trace: p.Trace,
		ParentType: p.Created.Type, ParentQueue: p.Created.Queues[0], Priority: cmp.Or(j.Priority, p.Created.Priority),
		FromPacket: j.FromPacket,
	}
	if len(j.Attributes) > 0 {
		own := domain.Index{Attributes: j.Attributes, MoreValues: j.MoreValues, Truncated: j.Truncated}
		created.SetIndex(own.With(p.Created.Index()))
	}
	return created
}

// Writer is who appends follow-ups.
type Writer struct {
	Actor string
	// Token is unique to a writer, which appends no success twice. It is the digest of its keys.
	Token string
	// Restore tells the ledger's restores apart. A key may outlive a commit that was lost, and must not keep its job away.
	Restore domain.Position
}

// Entries returns the commits that create those follow-ups of a success which are not known to exist.
// Inline is the payload that lies beside the parent's commit at PayloadAt.
//
// They must go into one call. The first has the success's key, so that call fails as a whole if another writer has had it.
func (l *List) Entries(s *Success, parent Parent, inline []byte, w Writer) []ledger.Entry {
	if l.Index != nil {
		parent = parent.WithIndex(*l.Index)
	}
	parent.Trace = l.Trace
	entries := make([]ledger.Entry, 0, len(l.Jobs))
	for i := range l.Jobs {
		id := s.FollowUps.ID(i)
		if s.created[id] {
			continue
		}
		created := parent.child(&l.Jobs[i])
		job := domain.Job{ID: id, Queues: created.Queues}
		entry := ledger.Entry{
			ID: id, Stream: job.Stream(), Kind: ledger.Submission,
			Events: []domain.Event{{Job: id, Actor: w.Actor, Fact: created}},
		}
		switch {
		case created.Payload.In != domain.InCommit:
		case created.Payload.SHA256 == parent.Payload.SHA256:
			entry.Payload = inline
		default:
			entry.Payload = l.Data[created.Payload.SHA256]
		}
		entries = append(entries, entry)
	}
	if len(entries) > 0 {
		entries[0].Keys = []ledger.Key{{Queue: keyScope, Name: fmt.Sprint(s.FollowUps.First, "/", w.Restore), Digest: w.Token}}
	}
	return entries
}

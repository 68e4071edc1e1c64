package esdb

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// maxAppendBytes is a little under the server's default MaxAppendSize, 1 MiB.
	maxAppendBytes = 1_000_000
	// The most that a label takes, and what that of a commit's last event adds beside its payload.
	labelBytes, closingBytes = 40, 160
)

// format is how one ledger's commits lie in the store.
type format struct {
	prefix string // of its streams
	tag    string // in its events' metadata; other events are passed over
}

// label is an event's metadata. Nothing in $all marks the end of an append, so the
// last event of a commit, its closing, has the commit's id.
type label struct {
	Ledger  string    `json:"ledger"`
	Index   int       `json:"index"`
	Commit  uuid.UUID `json:"commit,omitzero"`
	Guards  bool      `json:"guards,omitzero"` // the commit is no submission
	marks   `json:",inline"`
	Payload []byte `json:"payload,omitzero"`
}

// marks is what a writer must know of a stream's past. Every closing carries it on.
type marks struct {
	// Guard is the position of the latest commit that is no submission.
	Guard domain.Position `json:"guard,omitzero"`
	// Outbox is the number of the latest row of the outbox that the stream has.
	Outbox int64 `json:"outbox,omitzero"`
}

// draft is a commit that has yet to be appended.
type draft struct {
	id      uuid.UUID
	kind    ledger.Kind
	after   domain.Position
	number  int64 // in the outbox, if it comes from there
	records []byte
	payload []byte
	size    int
}

func newDraft(e *ledger.Entry) (draft, error) {
	if strings.HasPrefix(e.Stream, "$") || e.Stream == identityStream {
		return draft{}, fmt.Errorf("the stream name %q is reserved", e.Stream)
	}
	records, err := ledger.EncodeEvents(e.Events)
	if err != nil {
		return draft{}, err
	}
	size := len(records) + closingBytes + base64.StdEncoding.EncodedLen(len(e.Payload))
	for _, event := range e.Events {
		size += labelBytes + 2*len(event.Fact.EventType())
	}
	if size > maxAppendBytes {
		return draft{}, fmt.Errorf("the %d events of a commit to stream %q take %d bytes in EventStoreDB; the limit is %d", len(e.Events), e.Stream, size, maxAppendBytes)
	}
	return draft{id: e.ID, kind: e.Kind, after: e.After, records: records, payload: bytes.Clone(e.Payload), size: size}, nil
}

// events returns a draft's events, whose ids are the same on every try.
func (f format) events(d *draft, m marks) ([]client.EventData, error) {
	var records []jsontext.Value
	if err := json.Unmarshal(d.records, &records); err != nil {
		return nil, err
	}
	events := make([]client.EventData, len(records))
	for i, record := range records {
		var head struct {
			Type string `json:"type"`
		}
		if err := json.Unmarshal(record, &head); err != nil {
			return nil, err
		}
		l := label{Ledger: f.tag, Index: i}
		if i == len(records)-1 {
			l.Commit = d.id
			l.Guards = d.kind != ledger.Submission
			l.marks = m
			l.Payload = d.payload
		}
		metadata, err := json.Marshal(l)
		if err != nil {
			return nil, err
		}
		events[i] = client.EventData{
			EventID: uuid.NewSHA1(d.id, []byte(strconv.Itoa(i))), EventType: head.Type,
			ContentType: client.ContentTypeJson, Data: record, Metadata: metadata,
		}
	}
	return events, nil
}

// filter lets through the ledger's streams, and without a namespace other applications' too.
func (f format) filter() *client.SubscriptionFilter {
	regex := `^[^$]`
	if f.prefix != "" {
		regex = "^" + regexp.QuoteMeta(f.prefix)
	}
	return &client.SubscriptionFilter{Type: client.StreamFilterType, Regex: regex}
}

// event is an event as it was read. That of another writer has only its place.
type event struct {
	label
	ours     bool
	stream   string
	revision int64
	position domain.Position
	created  time.Time
	record   []byte
}

func (f format) read(r *client.RecordedEvent) event {
	e := event{revision: int64(r.EventNumber), position: domain.Position(r.Position.Commit)}
	stream, inside := strings.CutPrefix(r.StreamID, f.prefix)
	var l label
	if inside && !strings.HasPrefix(stream, "$") && json.Unmarshal(r.UserMetadata, &l) == nil &&
		l.Ledger == f.tag && l.Index >= 0 && int64(l.Index) <= e.revision {
		e.label = l
		e.ours = true
		e.stream = stream
		e.created = r.CreatedDate.Truncate(time.Microsecond)
		e.record = r.Data
	}
	return e
}

func (e *event) closes() bool { return e.Commit != uuid.Nil }

// first is the revision at which the event's commit begins.
func (e *event) first() int64 { return e.revision - int64(e.Index) }

// streamEnd is the state of the stream just after a closing.
func (e *event) streamEnd() streamEnd {
	t := streamEnd{revision: e.revision, marks: e.marks}
	if e.Guards {
		t.Guard = e.position
	}
	return t
}

// stored is a commit as it was read. Its time is the server's, until the tail has levelled it.
type stored struct {
	ledger.Loaded
	revision int64 // of its closing
}

func (s *stored) size() int { return len(s.Records) + len(s.Payload) }

// assembler joins events into commits. The events of one append are never apart, in a stream or in $all.
type assembler struct {
	records []byte
	last    event
	count   int
}

// add returns a commit once its closing comes. Without the commit's beginning, it has no records.
func (a *assembler) add(e event) (commit stored, closed bool) {
	if !e.ours {
		return commit, false
	}
	if e.Index == 0 || e.stream != a.last.stream || e.revision != a.last.revision+1 {
		a.records, a.count = nil, 0
	}
	separator := byte(',')
	if a.count == 0 {
		a.records, separator = make([]byte, 0, len(e.record)+2), '['
	}
	a.records = append(append(a.records, separator), e.record...)
	a.last = e
	a.count++
	if !e.closes() {
		return commit, false
	}
	commit.Commit = ledger.Commit{ID: e.Commit, Position: e.position, Stream: e.stream, At: e.created}
	commit.Payload, commit.revision = e.Payload, e.revision
	if a.count == e.Index+1 {
		a.records = append(a.records, ']')
		commit.Records = a.records
	}
	*a = assembler{}
	return commit, true
}

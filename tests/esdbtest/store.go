package esdbtest

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

// Event is an event as the server has it.
type Event struct {
	ID                uuid.UUID
	Stream, Type      string
	ContentType       string
	Data, Metadata    []byte
	Revision          int64
	Position, follows uint64 // of its record, and of the next
	Created           time.Time
}

func (e *Event) size() int { return len(e.Data) + len(e.Metadata) + 2*len(e.Type) }

// store is the log. Its slices are only ever appended to or replaced, so a reader may keep one.
type store struct {
	all     []*Event
	streams map[string][]*Event
	end     uint64
	// scavenged is where the chunks end in which any position finds the next record.
	scavenged uint64
	// recent is the cache of ids that alone deduplicates appends without an exact revision.
	recent map[uuid.UUID]*Event
	skew   time.Duration
}

func (s *store) reset() {
	*s = store{streams: map[string][]*Event{}, recent: map[uuid.UUID]*Event{}, end: 157}
	s.write("$users", []*Event{{ID: uuid.New(), Type: "$User", ContentType: "application/octet-stream", Data: []byte("admin")}})
}

func (s *store) lastRevision(stream string) int64 {
	if events := s.streams[stream]; len(events) > 0 {
		return events[len(events)-1].Revision
	}
	return -1
}

// truncatedBefore gives the first revision that a read of the stream shows.
func (s *store) truncatedBefore(stream string) int64 {
	if strings.HasPrefix(stream, "$$") {
		return s.lastRevision(stream)
	}
	var metadata struct {
		Before int64 `json:"$tb"`
	}
	if events := s.streams["$$"+stream]; len(events) > 0 {
		_ = json.Unmarshal(events[len(events)-1].Data, &metadata) // the server takes bad metadata as none
	}
	return metadata.Before
}

func (s *store) write(stream string, events []*Event) {
	for _, e := range events {
		e.Stream, e.Revision, e.Position, e.Created = stream, s.lastRevision(stream)+1, s.end, time.Now().Add(s.skew)
		s.end += uint64(e.size() + len(stream) + 90)
		e.follows = s.end
		s.all, s.streams[stream], s.recent[e.ID] = append(s.all, e), append(s.streams[stream], e), e
	}
}

// The expectations that are no revision.
const (
	noStream     = -1
	anyRevision  = -2
	streamExists = -4
)

// append gives the last of the events, as written now or before, or nil for a wrong expectation.
func (s *store) append(stream string, expected int64, events []*Event) *Event {
	current := s.lastRevision(stream)
	if expected > current || expected == streamExists && current < 0 {
		return nil
	}
	if expected < current {
		var earlier *Event
		for i, e := range events {
			if earlier = s.recent[e.ID]; expected >= noStream {
				earlier = s.at(stream, expected+1+int64(i))
			}
			if earlier != nil && earlier.ID == e.ID && earlier.Stream == stream {
				continue
			}
			if earlier = nil; i > 0 || expected >= noStream {
				return nil // another writer came first, or only a part is a repeat
			}
			break
		}
		if earlier != nil {
			return earlier
		}
	}
	s.write(stream, events)
	// The standard projections put links between the appends.
	if last := events[len(events)-1]; last.Revision%3 == 0 && !strings.HasPrefix(stream, "$") {
		s.write("$et-"+last.Type, []*Event{{ID: uuid.New(), Type: "$>", ContentType: "application/octet-stream", Data: []byte("0@" + stream), Metadata: last.Metadata}})
	}
	return events[len(events)-1]
}

func (s *store) at(stream string, revision int64) *Event {
	events := s.streams[stream]
	if i, found := searchRevision(events, revision); found {
		return events[i]
	}
	return nil
}

func searchRevision(events []*Event, revision int64) (int, bool) {
	return slices.BinarySearchFunc(events, revision, func(e *Event, r int64) int { return cmp.Compare(e.Revision, r) })
}

// index gives the place in all of the first event at or after a position, and whether a record begins there.
func (s *store) index(position uint64) (int, bool) {
	i, found := slices.BinarySearchFunc(s.all, position, func(e *Event, p uint64) int { return cmp.Compare(e.Position, p) })
	return i, found || position == 0 || position < s.scavenged || position >= s.end
}

// keep removes the other events.
func (s *store) keep(wanted func(*Event) bool) {
	all, streams := []*Event(nil), map[string][]*Event{}
	for _, e := range s.all {
		if wanted(e) {
			all, streams[e.Stream] = append(all, e), append(streams[e.Stream], e)
		}
	}
	s.all, s.streams, s.recent = all, streams, map[uuid.UUID]*Event{}
}

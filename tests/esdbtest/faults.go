package esdbtest

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"
)

type faults struct {
	leader int
	// replicated is where the log ends for the nodes that do not lead.
	replicated uint64
	// indexed, unless it is zero, is where the log ends for the reads of a new leader. It takes no writes until it has caught up.
	indexed   uint64
	drops     int // how often subscriptions were dropped
	dropAfter int // events, after which the next subscription to send so many is dropped
	timeouts  []Timeout
	before    func(stream string)
}

// Timeout is what becomes of an append that is answered with a commit timeout.
type Timeout int

// The fates of such an append.
const (
	Written Timeout = iota
	Lost
)

// TimeOut answers the next appends with commit timeouts, one for each fate.
func (s *Server) TimeOut(fates ...Timeout) {
	s.change(func() { s.timeouts = append(s.timeouts, fates...) })
}

// PendingFaults says how many timeouts and drops have yet to happen.
func (s *Server) PendingFaults() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.timeouts) + min(s.dropAfter, 1)
}

// BeforeAppend has a function called, and waited for, before each append to a stream of the log is checked.
func (s *Server) BeforeAppend(hook func(stream string)) { s.change(func() { s.before = hook }) }

// DropSubscriptions ends the open subscriptions.
func (s *Server) DropSubscriptions() { s.change(func() { s.drops++ }) }

// DropSubscriptionAfter ends the subscription that sends the nth event from now, within an append or not.
func (s *Server) DropSubscriptionAfter(n int) { s.change(func() { s.dropAfter = n }) }

// Elect makes a node the leader. It has an empty cache of ids, and the others hear
// nothing more from now on, nor do their subscriptions.
func (s *Server) Elect(node int) {
	s.change(func() {
		s.leader, s.replicated, s.recent = node, s.end, map[uuid.UUID]*Event{}
	})
}

// Lag marks where the log ends now. The function that it returns elects a node whose index has come only so far:
// it answers reads from there, and refuses writes, until CatchUp. Open connections stay, as to a node that is elected again.
func (s *Server) Lag() (elect func(node int)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	end := s.end
	return func(node int) {
		s.change(func() {
			s.leader, s.replicated, s.indexed = node, end, end
			s.drops++
		})
	}
}

// CatchUp ends a new leader's lag.
func (s *Server) CatchUp() { s.change(func() { s.indexed = 0 }) }

// ShiftClock moves the clock that stamps events.
func (s *Server) ShiftClock(by time.Duration) { s.change(func() { s.skew += by }) }

// Scavenge removes truncated events from $all, but for each stream's last.
func (s *Server) Scavenge() {
	s.change(func() {
		s.keep(func(e *Event) bool { return e.Revision >= min(s.truncatedBefore(e.Stream), s.lastRevision(e.Stream)) })
		s.scavenged = s.end
	})
}

// Backup gives a function that takes the log back to where it ends now. Open connections stay.
func (s *Server) Backup() (restore func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	end := s.end
	return func() {
		s.change(func() {
			s.keep(func(e *Event) bool { return e.Position < end })
			s.end = end
			s.drops++
		})
	}
}

// Write appends an event as another application, or the server itself, would.
func (s *Server) Write(stream, eventType, data string) {
	s.change(func() {
		s.write(stream, []*Event{{ID: uuid.New(), Type: eventType, ContentType: "application/json", Data: []byte(data)}})
	})
}

// Events gives what $all has of the streams with a prefix, truncated or not.
func (s *Server) Events(prefix string) []*Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(s.all), func(e *Event) bool { return !strings.HasPrefix(e.Stream, prefix) })
}

package feed

import (
	"sync"
	"sync/atomic"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	// A chunk keeps responses of up to this many times its stored size, and at most maxEncodedBytes.
	// Beyond that, each subscriber encodes for itself.
	encodedPerStored = 16
	maxEncodedBytes  = 16 << 20
	encodingOverhead = 96
)

// forms counts the subscribers of each form, since keeping responses pays only if several want them.
type forms struct {
	mu     sync.Mutex
	counts map[exec.Form]int
}

func (f *forms) add(form exec.Form, n int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.counts == nil {
		f.counts = map[exec.Form]int{}
	}
	f.counts[form] += n
	if f.counts[form] == 0 {
		delete(f.counts, form)
	}
}

func (f *forms) shared(form exec.Form) bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.counts[form] > 1
}

// encoding is the response for an event. A job in several queues is shown with the one that was subscribed to.
type encoding struct {
	exec.Message
	queue string
	jobs  *query.JobStates // from which its job was taken, if any
}

// slots has a place for each of a chunk's events.
type slots []atomic.Pointer[encoding]

// encodings is the responses that have been made for a chunk's events. Its methods are safe for concurrent use.
type encodings struct {
	room   atomic.Int64 // in bytes
	mu     sync.Mutex
	byForm map[exec.Form]slots
}

// slotsOf returns nil for a new form, unless that is shared and there is room for it.
func (e *encodings) slotsOf(form exec.Form, events int, shared bool) slots {
	const slotBytes = 8
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.byForm[form] == nil && shared && e.reserve(events*slotBytes) {
		e.byForm[form] = make(slots, events)
	}
	return e.byForm[form]
}

func (e *encodings) reserve(bytes int) bool { return e.room.Add(-int64(bytes)) >= 0 }

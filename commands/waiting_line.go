package commands

import (
	"cmp"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// waitingLine is the drafts that cannot be written yet. A later draft may pass them if nobody
// could tell: it shares no queue and no key with them, and depends on none of their jobs.
type waitingLine struct {
	cause  error // for which the first one waits
	jobs   map[uuid.UUID]bool
	queues map[string]bool
	keys   map[ledger.Key]bool // without their digests
}

func newWaitingLine() waitingLine {
	return waitingLine{jobs: map[uuid.UUID]bool{}, queues: map[string]bool{}, keys: map[ledger.Key]bool{}}
}

func (l *waitingLine) add(d *draft, cause error) {
	l.cause = cmp.Or(l.cause, cause)
	for i := range d.entries {
		entry := &d.entries[i]
		l.jobs[entry.ID] = true
		for _, queue := range queuesOfEntry(entry) {
			l.queues[queue] = true
		}
		for _, key := range entry.Keys {
			l.keys[ledger.Key{Queue: key.Queue, Name: key.Name}] = true
		}
	}
}

// isAheadOf reports whether a draft has to join the line.
func (l *waitingLine) isAheadOf(d *draft, dependsOn []uuid.UUID) bool {
	if l.cause == nil {
		return false
	}
	hasQueue := func(queue string) bool { return l.queues[queue] }
	hasKey := func(key ledger.Key) bool { return l.keys[ledger.Key{Queue: key.Queue, Name: key.Name}] }
	for i := range d.entries {
		if entry := &d.entries[i]; slices.ContainsFunc(queuesOfEntry(entry), hasQueue) || slices.ContainsFunc(entry.Keys, hasKey) {
			return true
		}
	}
	return slices.ContainsFunc(dependsOn, func(id uuid.UUID) bool { return l.jobs[id] })
}

func queuesOfEntry(entry *ledger.Entry) []string {
	if created, ok := entry.Events[0].Fact.(*domain.JobCreated); ok {
		return created.Queues
	}
	return nil
}

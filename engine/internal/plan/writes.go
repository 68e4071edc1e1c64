package plan

import (
	"encoding/binary"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// writes is the run's own commits. Their ids are the run's prefix and a number.
type writes struct {
	prefix      [8]byte
	last        uint64
	foldedAbove uint64 // those up to here predate the last load, and are folded like anyone's
	inFlight    map[uint64]*write
	unsent      []ledger.Entry // those of this step
}

// takeUnsent returns a copy that just fits, and keeps the room that has grown.
func (w *writes) takeUnsent() []ledger.Entry {
	if len(w.unsent) == 0 {
		return nil
	}
	entries := slices.Clone(w.unsent)
	clear(w.unsent)
	w.unsent = w.unsent[:0]
	return entries
}

type write struct {
	queue  *queueState
	commit domain.Commit
	ends   *Attempt
	starts *Attempt
}

func (w *writes) number(id uuid.UUID) (number uint64, ours bool) {
	number = binary.BigEndian.Uint64(id[8:])
	return number, [8]byte(id[:8]) == w.prefix && number > w.foldedAbove
}

// write sends a step's events.
func (p *Plan) write(q *queueState, step *domain.Step, ends, starts *Attempt) {
	p.writes.last++
	entry := ledger.Entry{Stream: q.stream, Kind: ledger.Conditional, After: max(p.through, q.own), Events: step.Events}
	copy(entry.ID[:], p.writes.prefix[:])
	binary.BigEndian.PutUint64(entry.ID[8:], p.writes.last)
	if step.Unit != nil {
		// A head stays a head until it finishes, so this is true whoever writes it, and whenever.
		entry.Stream = step.Unit.Stream()
		entry.Kind, entry.After = ledger.Submission, 0
	}
	q.writing = true
	p.writes.inFlight[p.writes.last] = &write{q, domain.Commit{Stream: entry.Stream, Events: entry.Events}, ends, starts}
	p.writes.unsent = append(p.writes.unsent, entry)
}

// Appended takes the receipts for entries that Step gave out.
func (p *Plan) Appended(entries []ledger.Entry, receipts []ledger.Receipt) {
	for i := range entries {
		number, _ := p.writes.number(entries[i].ID)
		if receipts[i].Conflict {
			p.conflict(number, receipts[i].Position)
		} else {
			p.written(number, receipts[i].Position)
		}
	}
}

func (p *Plan) takeInFlight(number uint64) *write {
	w := p.writes.inFlight[number]
	if w != nil {
		delete(p.writes.inFlight, number)
		w.queue.writing = false
		p.markDirty(w.queue)
	}
	return w
}

func (p *Plan) written(number uint64, position domain.Position) {
	w := p.takeInFlight(number)
	if w == nil {
		return
	}
	w.commit.Position = position
	if w.commit.Stream == w.queue.stream {
		w.queue.own = position
	}
	p.fold(w.commit)
	if w.ends != nil {
		p.retire(w.ends)
	}
	if a := w.starts; a != nil {
		a.Job.StartedAt = position
		p.attempts[a.Stream] = a
		p.landed = append(p.landed, a)
	}
}

// conflict handles a lost condition. An ending is kept, to be decided on again once the news is folded.
func (p *Plan) conflict(number uint64, by domain.Position) {
	w := p.takeInFlight(number)
	w.queue.behind = by
	if by > p.through {
		p.conflicted = append(p.conflicted, w.queue)
	}
	if w.starts != nil {
		p.workers.unstart(w.starts)
		p.effects.Discard = append(p.effects.Discard, w.starts)
		w.queue.workerTurn, w.queue.memoryTurn = true, true // it keeps its turn
	}
}

// retire forgets an attempt whose ending is on record, or is no longer wanted.
func (p *Plan) retire(a *Attempt) {
	delete(p.attempts, a.Stream)
	a.settled = true
	if !a.foreign {
		p.workers.retire(a)
	}
}

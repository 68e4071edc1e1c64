package plan

import (
	"encoding/binary"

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
}

type write struct {
	lane   *lane
	commit domain.Commit
	ends   *Attempt
	starts *Attempt
}

func (w *writes) number(id uuid.UUID) (number uint64, ours bool) {
	number = binary.BigEndian.Uint64(id[8:])
	return number, [8]byte(id[:8]) == w.prefix && number > w.foldedAbove
}

// write sends a step's events.
func (p *Plan) write(l *lane, step *domain.Step, ends, starts *Attempt) {
	p.writes.last++
	entry := ledger.Entry{Stream: l.stream, Kind: ledger.Conditional, After: max(p.through, l.own), Events: step.Events}
	copy(entry.ID[:], p.writes.prefix[:])
	binary.BigEndian.PutUint64(entry.ID[8:], p.writes.last)
	if step.Unit != nil {
		// A head stays a head until it finishes, so this is true whoever writes it, and whenever.
		entry.Stream, entry.Kind, entry.After = step.Unit.Stream(), ledger.Submission, 0
	}
	l.writing = true
	p.writes.inFlight[p.writes.last] = &write{l, domain.Commit{Stream: entry.Stream, Events: entry.Events}, ends, starts}
	p.effects.Append = append(p.effects.Append, entry)
}

// Appended takes the receipts for entries that Step gave out.
func (p *Plan) Appended(entries []ledger.Entry, receipts []ledger.Receipt) {
	for i := range entries {
		number, _ := p.writes.number(entries[i].ID)
		if receipts[i].Conflict {
			p.beat(number, receipts[i].Position)
		} else {
			p.written(number, receipts[i].Position)
		}
	}
}

func (p *Plan) land(number uint64) *write {
	w := p.writes.inFlight[number]
	if w != nil {
		delete(p.writes.inFlight, number)
		w.lane.writing = false
		p.touch(w.lane)
	}
	return w
}

func (p *Plan) written(number uint64, position domain.Position) {
	w := p.land(number)
	if w == nil {
		return
	}
	if w.commit.Position = position; w.commit.Stream == w.lane.stream {
		w.lane.own = position
	}
	p.fold(w.commit)
	if w.ends != nil {
		p.retire(w.ends)
	}
	if a := w.starts; a != nil {
		a.Job.StartedAt = position
		p.attempts[a.Stream] = a
		p.effects.Start = append(p.effects.Start, a)
	}
}

// beat handles a lost condition. An ending is kept, to be decided on again once the news is folded.
func (p *Plan) beat(number uint64, by domain.Position) {
	w := p.land(number)
	if w.lane.behind = by; by > p.through {
		p.beaten = append(p.beaten, w.lane)
	}
	if w.starts != nil {
		p.workers.unstart(w.starts)
		p.effects.Discard = append(p.effects.Discard, w.starts)
		w.lane.summoned, w.lane.memoryTurn = true, true // it keeps its turn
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

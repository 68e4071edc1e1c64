package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// unloaded is what a plan keeps while it is being loaded, in case that fails.
type unloaded struct {
	lanes       map[string]*lane // of its attempts
	foldedAbove uint64

	failed  bool
	slots   []domain.Slot // that could not be read
	retryAt time.Time
}

// keepAttempts comes before the lanes are forgotten.
func (p *Plan) keepAttempts(slots []domain.Slot) {
	p.unloaded = unloaded{lanes: map[string]*lane{}, foldedAbove: p.writes.foldedAbove, slots: slots}
	for stream := range p.attempts {
		p.unloaded.lanes[stream] = p.lanes[stream]
	}
}

// LoadFailed ends a load that could not read the backlog, and returns what to follow of the log.
// The plan then owns nothing, but still records how its attempts end, since their queues wait for that wherever they
// move. It wants the same slots again at retryAt, even if it has lost them: only that shows whether they can be read.
func (p *Plan) LoadFailed(retryAt time.Time) ledger.Cursor {
	p.forgetQueues()
	p.stale = false
	p.unloaded.failed, p.unloaded.retryAt = true, retryAt
	p.writes.foldedAbove = p.unloaded.foldedAbove
	p.lanes = p.unloaded.lanes
	p.loaded = [domain.Slots]bool{}
	if len(p.attempts) == 0 {
		p.through = p.cluster.Through
	}
	for _, stream := range p.attemptStreams() {
		l := p.lanes[stream]
		p.loaded[l.slot] = true
		l.dirty = false
		p.touch(l)
		if l.behind > p.through {
			p.beaten = append(p.beaten, l)
		}
	}
	return ledger.Cursor{After: p.through, Slots: listSlots(&p.loaded)}
}

func (p *Plan) watchLoad(now time.Time) {
	switch {
	case !p.unloaded.failed || p.draining:
	case now.Before(p.unloaded.retryAt):
		p.wakeBy(p.unloaded.retryAt)
	default:
		p.stale = true
	}
}

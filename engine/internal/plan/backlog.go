package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// unloaded is what a plan keeps while it is being loaded, in case that fails.
type unloaded struct {
	queues      map[string]*queueState // of its attempts
	foldedAbove uint64

	failed  bool
	slots   []domain.Slot // that could not be read
	retryAt time.Time
}

// LoadFailed ends a load that could not read the backlog, and returns what to follow of the log.
// The plan then owns nothing, but still records how its attempts end, since their queues wait for that wherever they
// move. It wants the same slots again at retryAt, even if it has lost them: only that shows whether they can be read.
func (p *Plan) LoadFailed(retryAt time.Time) ledger.Cursor {
	p.forgetQueues()
	p.stale = false
	p.unloaded.failed, p.unloaded.retryAt = true, retryAt
	p.writes.foldedAbove = p.unloaded.foldedAbove
	p.queues = p.unloaded.queues
	p.loaded = [domain.Slots]bool{}
	if len(p.attempts) == 0 {
		p.through = p.cluster.Through
	}
	for _, stream := range p.attemptStreams() {
		q := p.queues[stream]
		p.loaded[q.slot] = true
		q.dirty = false
		p.markDirty(q)
		if q.behind > p.through {
			p.conflicted = append(p.conflicted, q)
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

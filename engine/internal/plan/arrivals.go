package plan

import (
	"time"

	"github.com/jobledger/jobledger/domain"
)

// Lining a queue up for a worker costs as much as reading its job. So the new queues of a bulk load
// line up a part at a time, while the reading goes on, and an urgent job behind them waits only for the reading.
const (
	bulkCommits     = 1000 // in one batch
	arrivalsPerStep = 500  // of each priority, so that all have their turns from the first step on
)

// arrivals is the new queues that no step has looked at yet. One to which something else happens is looked at sooner.
type arrivals struct {
	lines[*queueState]
	bulk bool // the batch that is being folded
}

// arrive takes a plain job that begins a queue, if that has to wait with the arrivals. It reports whether it has.
func (p *Plan) arrive(stream string, job *domain.Job) bool {
	line := p.arrivals.Of(job.Urgency())
	if !p.arrivals.bulk && line.len() == 0 {
		return false
	}
	if p.queues[stream] != nil || p.deferred.queues[job.Queues[0]] {
		return false
	}
	q := p.newQueue(stream, job.Queues[0])
	q.jobs.Add(job)
	line.push(q)
	return true
}

// takeArrivals has this step look at the first arrivals of each priority.
func (p *Plan) takeArrivals(now time.Time) {
	for i := range p.arrivals.Each {
		line := &p.arrivals.Each[i]
		for range min(line.len(), arrivalsPerStep) {
			p.markDirty(line.pop())
		}
	}
	if p.arrivals.len() > 0 {
		p.wakeBy(now)
	}
}

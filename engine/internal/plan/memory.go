package plan

import "github.com/jobledger/jobledger/domain"

// smallPayload is the size up to which a job never waits for memory. The number of workers bounds those.
const smallPayload = 128 << 10

// memory is the budget for the payloads of running jobs, as their processors decode them.
// One job type may hold half of it, so that one which hangs leaves room for any job of another.
// Large jobs go first come, first served, so that the largest are not passed for ever.
type memory struct {
	budget  int64 // zero for no limit
	used    int64
	waiting int
	tickets int // ever
}

// largeJob is a lane whose head waits for memory.
type largeJob struct {
	lane   *lane
	bytes  int64
	ticket int
}

func (m *memory) share() int64 { return m.budget / 2 }

// cost is what a job counts for. One that exceeds its type's share takes just that, and so can run.
func (m *memory) cost(g *gate, job *domain.Job) int64 {
	if job.PayloadSize <= smallPayload {
		return 0
	}
	return min(job.PayloadSize*int64(max(1, g.policy.Expansion)), m.share())
}

func (m *memory) fits(g *gate, bytes int64) bool {
	return g.bytes+bytes <= m.share() && m.used+bytes <= m.budget
}

// first returns the type whose large job has waited longest, among those that have not used up their share.
func (m *memory) first(gates []*gate) (first *gate) {
	if m.waiting == 0 {
		return nil
	}
	for _, g := range gates {
		if g.large.len() == 0 || g.bytes+g.large.front().bytes > m.share() {
			continue
		}
		if first == nil || g.large.front().ticket < first.large.front().ticket {
			first = g
		}
	}
	return first
}

// admit reports whether there is memory for a job, and lines its lane up if not.
// A suspect has had its turn, and waits only for room.
func (m *memory) admit(l *lane, job *domain.Job, g *gate, gates []*gate) bool {
	bytes := m.cost(g, job)
	if bytes == 0 {
		return true
	}
	itsTurn := l.memoryTurn || job.Deaths > 0 || (g.large.len() == 0 && m.first(gates) == nil)
	if itsTurn && m.fits(g, bytes) {
		return true
	}
	if !l.large {
		l.large = true
		m.waiting++
		m.tickets++
		g.large.push(largeJob{l, bytes, m.tickets})
	}
	return false
}

// summon returns the lane whose turn it is, if there is memory for it.
func (m *memory) summon(gates []*gate) *lane {
	g := m.first(gates)
	if g == nil || !m.fits(g, g.large.front().bytes) {
		return nil
	}
	m.waiting--
	l := g.large.pop().lane
	l.large, l.memoryTurn, l.summoned = false, true, true
	return l
}

// charge enters bytes that a type takes or, if they are negative, gives back.
func (m *memory) charge(g *gate, bytes int64) {
	m.used += bytes
	g.bytes += bytes
}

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

// largeJob is a queue whose head waits for memory.
type largeJob struct {
	queue  *queueState
	bytes  int64
	ticket int
}

func (m *memory) share() int64 { return m.budget / 2 }

// cost is what a job counts for. One that exceeds its type's share takes just that, and so can run.
func (m *memory) cost(t *typeState, job *domain.Job) int64 {
	if job.PayloadSize <= smallPayload {
		return 0
	}
	return min(job.PayloadSize*int64(max(1, t.policy.Expansion)), m.share())
}

func (m *memory) fits(t *typeState, bytes int64) bool {
	return t.bytes+bytes <= m.share() && m.used+bytes <= m.budget
}

// first returns the type whose large job has waited longest, among those that have not used up their share.
func (m *memory) first(types []*typeState) (first *typeState) {
	if m.waiting == 0 {
		return nil
	}
	for _, t := range types {
		if t.large.len() == 0 || t.bytes+t.large.front().bytes > m.share() {
			continue
		}
		if first == nil || t.large.front().ticket < first.large.front().ticket {
			first = t
		}
	}
	return first
}

// admit reports whether there is memory for a job, and lines its queue up if not.
// A suspect has had its turn, and waits only for room.
func (m *memory) admit(q *queueState, job *domain.Job, t *typeState, types []*typeState) bool {
	bytes := m.cost(t, job)
	if bytes == 0 {
		return true
	}
	itsTurn := q.memoryTurn || job.Deaths > 0 || (t.large.len() == 0 && m.first(types) == nil)
	if itsTurn && m.fits(t, bytes) {
		return true
	}
	if !q.large {
		q.large = true
		m.waiting++
		m.tickets++
		t.large.push(largeJob{q, bytes, m.tickets})
	}
	return false
}

// nextQueue returns the queue whose turn it is, if there is memory for it.
func (m *memory) nextQueue(types []*typeState) *queueState {
	t := m.first(types)
	if t == nil || !m.fits(t, t.large.front().bytes) {
		return nil
	}
	m.waiting--
	q := t.large.pop().queue
	q.large = false
	q.memoryTurn, q.workerTurn = true, true
	return q
}

// charge enters bytes that a type takes or, if they are negative, gives back.
func (m *memory) charge(t *typeState, bytes int64) {
	m.used += bytes
	t.bytes += bytes
}

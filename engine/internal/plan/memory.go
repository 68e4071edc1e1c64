package plan

import (
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/turns"
)

// smallPayload is the size up to which a job never waits for memory. The number of workers bounds those.
const smallPayload = 128 << 10

// memory is the budget for the payloads of running jobs, as their processors decode them.
// One job type may hold half of it, so that one which hangs leaves room for any job of another.
// Large jobs of one priority go first come, first served, so that the largest are not passed for ever.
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

// offer returns the rank of the type's large job whose turn it is, or zero if there is none or its share has no room for it.
func (m *memory) offer(t *typeState) turns.Rank {
	rank := t.passedLarge.Next(t.large.waiting())
	if rank == 0 || t.bytes+t.large.Of(rank.Priority()).front().bytes > m.share() {
		return 0
	}
	return rank
}

// first returns the type with the best offer, and its rank. Among equals that is the job which has waited longest.
func (m *memory) first(types []*typeState) (first *typeState, best turns.Rank) {
	if m.waiting == 0 {
		return nil, 0
	}
	ticket := func(t *typeState) int { return t.large.Of(best.Priority()).front().ticket }
	for _, t := range types {
		rank := m.offer(t)
		if rank > best || (rank == best && rank > 0 && ticket(t) < ticket(first)) {
			first, best = t, rank
		}
	}
	return first, best
}

// admit reports whether there is memory for a job, and lines its queue up if not.
// A suspect has had its turn, and waits only for room.
func (m *memory) admit(q *queueState, job *domain.Job, t *typeState, types []*typeState) bool {
	bytes := m.cost(t, job)
	if bytes == 0 {
		return true
	}
	first, _ := m.first(types)
	itsTurn := q.memoryTurn || job.Deaths > 0 || (t.large.len() == 0 && first == nil)
	if itsTurn && m.fits(t, bytes) {
		return true
	}
	if q.large != q.priority {
		q.large = q.priority
		m.waiting++
		m.tickets++
		t.large.Of(q.priority).push(largeJob{q, bytes, m.tickets})
	}
	return false
}

// next returns the line whose turn it is and its rank, if there is memory for its first job.
func (m *memory) next(types []*typeState) (*fifo[largeJob], turns.Rank) {
	t, rank := m.first(types)
	if t == nil {
		return nil, 0
	}
	line := t.large.Of(rank.Priority())
	if !m.fits(t, line.front().bytes) {
		return nil, 0
	}
	return line, rank
}

// take removes the first queue from a priority's line.
func (m *memory) take(line *fifo[largeJob], p domain.Priority) *queueState {
	m.waiting--
	q := line.pop().queue
	if q.large == p { // otherwise its priority has changed, and its turn comes elsewhere
		q.large = 0
		q.memoryTurn, q.workerTurn = true, true
	}
	return q
}

// countStart counts a start against the less urgent large jobs that could have had its worker or its memory.
func (m *memory) countStart(own *typeState, a *Attempt, types []*typeState) {
	large := m.cost(own, &a.Job) > 0
	if large {
		own.passedLarge.Served(a.Priority)
	}
	if m.waiting == 0 {
		return
	}
	ready, rank := m.next(types)
	for _, t := range types {
		lostMemory := large && (t == own || m.offer(t) > 0)
		lostWorker := ready != nil && ready == t.large.Of(rank.Priority())
		if lostMemory || lostWorker {
			t.passedLarge.Pass(a.Priority, t.large.waiting())
		}
	}
}

// charge enters bytes that a type takes or, if they are negative, gives back.
func (m *memory) charge(t *typeState, bytes int64) {
	m.used += bytes
	t.bytes += bytes
}

package simulation

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	low    = domain.LowPriority
	normal = domain.NormalPriority
	high   = domain.HighPriority
)

// put submits a job that takes 60 ms, which is too long to keep its worker for the next.
func (s scenario) put(jobType string, size int64, p domain.Priority, queues ...string) *job {
	id := s.newID()
	if len(queues) == 0 {
		queues = []string{fmt.Sprint("q", len(s.record.jobs))}
	}
	created := &domain.JobCreated{Type: jobType, Queues: queues, Payload: domain.Content{Size: size}, Priority: p}
	stream := (&domain.Job{ID: id, Queues: queues}).Stream()
	s.append(ledger.Entry{ID: s.newID(), Stream: stream, Events: []domain.Event{{Job: id, Actor: "producer", Fact: created}}})
	s.record.byID[id].takes = 60 * ms
	return s.record.byID[id]
}

func (s scenario) putMany(n int, jobType string, size int64, p domain.Priority, queues ...string) (jobs []*job) {
	for range n {
		jobs = append(jobs, s.put(jobType, size, p, queues...))
	}
	return jobs
}

// starts runs until some jobs have succeeded, and returns all that have started after a position, in that order.
func (s scenario) starts(after domain.Position, until ...*job) []*job {
	s.within(5*time.Minute, domain.Succeeded, until)
	started := slices.DeleteFunc(slices.Clone(s.record.jobs), func(j *job) bool { return j.StartedAt <= after })
	slices.SortFunc(started, func(a, b *job) int { return int(a.StartedAt) - int(b.StartedAt) })
	return started
}

// fromFirstHigh leaves out the starts that were made before a node had heard of the urgent jobs.
func fromFirstHigh(starts []*job) []*job {
	return starts[slices.IndexFunc(starts, func(j *job) bool { return j.Priority == high }):]
}

// longestWait returns the most starts in a row that went to others while a job of a priority waited.
func longestWait(starts []*job, p domain.Priority) (longest int) {
	last := -1
	for i, j := range starts {
		if j.Priority.OrNormal() == p {
			longest, last = max(longest, i-last-1), i
		}
	}
	return longest
}

// scarcities is what may run out. The bulk and the urgent jobs differ in type where a resource is shared.
var scarcities = map[string]struct {
	bulk, urgent string
	size         int64
	nodes        int
	// reordered says that starts are decided several at a time, and may enter the ledger in another order.
	reordered bool
}{
	"the type's share of the workers": {"plain", "plain", 0, 1, true},
	"the type's own limit":            {"single", "single", 0, 1, false},
	"permits within a type":           {"pooled", "pooled", 0, 1, false},
	"permits among types and nodes":   {"rated", "pooled", 0, 3, true},
	"permits among nodes":             {"pooled", "pooled", 0, 3, false},
	"a rate":                          {"rated", "rated", 0, 1, false},
	"a rate among nodes":              {"rated", "rated", 0, 3, false},
	"memory":                          {"slow", "slow", 20 << 20, 1, false},
}

func TestAnUrgentJobPassesABulkLoadWhateverIsScarce(t *testing.T) {
	for name, scarce := range scarcities {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, scarce.nodes)
			s.putMany(600, scarce.bulk, scarce.size, 0)
			s.pass(230 * ms) // between two waves of starts
			urgent := s.put(scarce.urgent, scarce.size, high)
			assert.LessOrEqual(t, slices.Index(s.starts(urgent.Position, urgent), urgent), 3)
		})
	}
}

func TestLowAndNormalEachGetOneStartInSixteenWhateverIsScarce(t *testing.T) {
	for name, scarce := range scarcities {
		if scarce.nodes > 1 && scarce.bulk == scarce.urgent {
			continue // each node then shares its own permits
		}
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, 1)
			waiting := []domain.Priority{low}
			if scarce.bulk == scarce.urgent {
				waiting = append(waiting, normal)
			}
			for _, p := range waiting {
				s.putMany(150, scarce.bulk, scarce.size, p)
			}
			urgent := s.putMany(300, scarce.urgent, scarce.size, high)
			starts := fromFirstHigh(s.starts(0, urgent...))[:300]
			got := map[domain.Priority]int{}
			for _, j := range starts {
				got[j.Priority]++
			}
			assert.GreaterOrEqual(t, got[high], 255)
			for _, p := range waiting {
				assert.GreaterOrEqual(t, got[p], len(starts)/16, p)
				if !scarce.reordered {
					assert.LessOrEqual(t, longestWait(starts, p), 15, p)
				}
			}
		})
	}
}

func TestDeepUrgentQueuesLoseNoTurnBetweenTheirJobsAndStarveNobody(t *testing.T) {
	for queues := 1; queues <= 3; queues++ {
		s := newScenario(t, 1)
		s.putMany(50, "single", 0, low)
		var urgent []*job
		for i := range queues {
			urgent = append(urgent, s.putMany(60, "single", 0, high, fmt.Sprint("deep", i))...)
		}
		starts := fromFirstHigh(s.starts(0, urgent...))[:len(urgent)]
		for i, j := range starts {
			require.Equal(t, i%16 == 15, j.Priority == low, "start %d of %d queues", i, queues)
		}
	}
}

func TestAQueueCountsAsItsMostUrgentJobAndKeepsItsOrder(t *testing.T) {
	s := newScenario(t, 1)
	s.putMany(100, "single", 0, 0)
	ahead := s.putMany(3, "single", 0, low, "mixed")
	s.pass(200 * ms)
	urgent, behind := s.put("single", 0, high, "mixed"), s.put("single", 0, low, "mixed")
	starts := s.starts(urgent.Position, behind)
	assert.Equal(t, append(ahead, urgent), starts[:4])
	assert.Greater(t, slices.Index(starts, behind), 10, "the queue is low again")
}

func TestAnUrgentJobBehindAUnitHurriesTheUnitAndItsOtherQueuesOnAnyNode(t *testing.T) {
	for i := range 6 {
		s := newScenario(t, 3)
		s.putMany(300, "single", 0, 0)
		left, right := fmt.Sprint("left", i), fmt.Sprint("right", i)
		first, unit := s.put("single", 0, low, left), s.put("single", 0, low, left, right)
		s.pass(200 * ms)
		urgent := s.put("single", 0, high, right)
		s.within(500*ms, domain.Succeeded, []*job{first, unit, urgent})
	}
}

func TestAnArchivedJobNoLongerHurriesItsQueue(t *testing.T) {
	for _, queues := range [][]string{{"mixed"}, {"other", "mixed"}} {
		s := newScenario(t, 1)
		s.putMany(100, "single", 0, 0)
		ahead := s.putMany(10, "single", 0, 0, "mixed")
		urgent := s.put("single", 0, high, queues...)
		s.within(time.Second, domain.Succeeded, ahead[:2])
		event, err := urgent.Archive(operator)
		require.NoError(t, err)
		s.append(ledger.Entry{ID: s.newID(), Stream: urgent.Stream(), Events: []domain.Event{event}})
		s.pass(2 * time.Second)
		assert.LessOrEqual(t, count(domain.Succeeded, ahead), 4)
	}
}

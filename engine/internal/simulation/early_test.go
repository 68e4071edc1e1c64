package simulation

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
)

// flood returns a scenario in which quick jobs wait in thousands of queues, once more of them are started than there are workers.
func flood(t *testing.T, jobs int) (scenario, []*job) {
	s := newScenario(t, 1)
	quick := s.add(jobs, lasting("slow", 25*ms))
	for count(domain.Running, quick) <= 64 {
		require.NoError(t, s.failure)
		require.Less(t, count(domain.Succeeded, quick), jobs, "no job was started early")
		s.pass(ms)
	}
	return s, quick
}

func TestAFloodOfQuickJobsKeepsEveryWorkerBusyWhileStartsAreWritten(t *testing.T) {
	s, quick := flood(t, 2000)
	assert.Equal(t, 64, s.workload().Types["slow"].Workers)
	s.within(time.Second, domain.Succeeded, quick)
	assert.Zero(t, s.seen["JobInterrupted"])
}

func TestEarlyStartsAreGivenBackWhenTheWorkersHang(t *testing.T) {
	s, jobs := flood(t, 2000)
	for _, j := range jobs {
		j.takes = time.Hour
	}
	s.pass(plan.MaxEarlyWait + 100*ms)
	assert.Equal(t, 64, count(domain.Running, jobs), "only what runs shows as running")
	givenBack := s.seen["an early start is given back"]
	assert.Positive(t, givenBack)
	s.within(time.Second, domain.Succeeded, s.add(20, lasting("single", ms)))
	s.pass(time.Second)
	assert.Equal(t, givenBack, s.seen["JobInterrupted"], "none is started early again")
	for _, j := range jobs {
		assert.Zero(t, j.Failures+j.Deaths)
		if j.State == domain.Queued {
			assert.Zero(t, j.Attempts())
		}
	}
}

func TestAFloodSharesItsWorkersWithAnotherTypeAndAnUrgentJob(t *testing.T) {
	s, quick := flood(t, 4000)
	s.pass(time.Second) // for the node to have read all of it
	require.Greater(t, count(domain.Running, quick), 64)
	s.within(100*ms, domain.Succeeded, s.putMany(1, "slow", 0, domain.HighPriority))
	s.within(200*ms, domain.Running, s.add(30, lasting("plain", time.Hour)))
	assert.Less(t, count(domain.Succeeded, quick), len(quick))
}

package simulation

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	leases "github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
)

// scenario is a world without weather, in which a test says what happens. Its times are simulated, and so exact.
type scenario struct {
	*world
	t *testing.T
}

func newScenario(t *testing.T, nodes int) scenario {
	w := newWorld(1)
	w.weather = weather{appendEntries: 500}
	for i := range nodes {
		n := &node{name: fmt.Sprint("n", i), concurrency: 72}
		w.nodes = append(w.nodes, n)
		w.boot(n)
	}
	w.pass(2 * time.Second)
	return scenario{w, t}
}

// add submits jobs like a model, each in a queue of its own.
func (s scenario) add(n int, model job) (jobs []*job) {
	for range n {
		id, queue := s.newID(), fmt.Sprint("q", len(s.record.jobs))
		created := &domain.JobCreated{Type: model.Type, Queues: []string{queue}, Payload: domain.Content{Size: model.PayloadSize}}
		s.append(ledger.Entry{ID: s.newID(), Stream: domain.QueueStream(queue), Events: []domain.Event{{Job: id, Actor: "producer", Fact: created}}})
		j := s.record.byID[id]
		j.takes, j.poison, j.killer = model.takes, model.poison, model.killer
		jobs = append(jobs, j)
	}
	return jobs
}

func lasting(jobType string, takes time.Duration) job {
	return job{Job: domain.Job{Type: jobType}, takes: takes}
}

func count(state domain.State, jobs []*job) (n int) {
	for _, j := range jobs {
		if j.State == state {
			n++
		}
	}
	return n
}

// within fails unless all the jobs are in a state before the limit has passed.
func (s scenario) within(limit time.Duration, state domain.State, jobs []*job) {
	s.t.Helper()
	for end := s.now.Add(limit); count(state, jobs) < len(jobs) && s.now.Before(end) && s.failure == nil; {
		s.pass(10 * ms)
	}
	require.NoError(s.t, s.failure)
	require.Equal(s.t, len(jobs), count(state, jobs), "%s within %v", state, limit)
}

func (s scenario) workload() leases.Workload {
	var report plan.Report
	s.nodes[0].run.plan.Report(&report)
	return report.Workload()
}

func TestTypesThatHangLeaveWorkersToTheOthers(t *testing.T) {
	s := newScenario(t, 1)
	assert.Zero(t, s.workload())
	first := s.add(100, lasting("slow", time.Hour))
	s.pass(time.Second)
	second := s.add(100, lasting("plain", time.Hour))
	s.pass(time.Second)
	assert.Equal(t, []int{64, 4}, []int{count(domain.Running, first), count(domain.Running, second)})
	assert.Equal(t, leases.TypeLoad{Workers: 64, AtShare: true}, s.workload().Types["slow"])
	s.within(time.Second, domain.Succeeded, s.add(20, lasting("single", ms)))
}

func TestLargeJobsThatHangLeaveMemoryToOtherTypesAndHoldUpNoSmallJob(t *testing.T) {
	s := newScenario(t, 1)
	large := lasting("slow", time.Hour)
	large.PayloadSize = jobMemory / 16
	hanging := s.add(10, large)
	s.pass(time.Second)
	assert.Equal(t, 2, count(domain.Running, hanging))
	assert.Equal(t, leases.TypeLoad{Workers: 2, Bytes: jobMemory / 2, WaitsForMemory: true}, s.workload().Types["slow"])
	huge := lasting("single", ms)
	huge.PayloadSize = 10 * jobMemory
	s.within(time.Second, domain.Succeeded, slices.Concat(s.add(3, huge), s.add(20, lasting("slow", ms))))
}

func TestSmallerJobsDoNotPassTheLargestForEver(t *testing.T) {
	s := newScenario(t, 1)
	smaller, largest := lasting("slow", 100*ms), lasting("slow", ms)
	smaller.PayloadSize, largest.PayloadSize = jobMemory/32, jobMemory
	s.add(8, smaller)
	s.pass(50 * ms)
	waiting := s.add(1, largest)
	s.add(200, smaller)
	s.within(time.Second, domain.Succeeded, waiting)
}

func TestMessagesThatAreAlwaysRefusedHoldUpNoOtherAndUseAttemptsOnceOthersGetThrough(t *testing.T) {
	bad := lasting("plain", ms)
	bad.poison = true
	for name, gap := range map[string]time.Duration{"together": 0, "one by one": 500 * ms} {
		t.Run(name, func(t *testing.T) {
			s := newScenario(t, 1)
			var refused []*job
			for range 8 {
				refused = append(refused, s.add(1, bad)...)
				s.pass(gap)
			}
			s.pass(time.Minute)
			for _, j := range refused {
				assert.Zero(t, j.Failures, "so far it looks like an outage")
			}
			assert.NotZero(t, s.workload().Types["plain"].Outage.Since)
			for range 10 {
				s.within(200*ms, domain.Succeeded, s.add(1, lasting("plain", ms)))
				s.pass(3 * time.Second)
			}
			assert.Equal(t, 8, count(domain.Failed, refused))
			assert.Zero(t, s.workload())
		})
	}
}

func TestASuspectThatIsAlwaysRefusedLeavesProbesToTheOthers(t *testing.T) {
	s := newScenario(t, 1)
	bad := lasting("plain", 500*ms)
	bad.poison = true
	suspect := s.add(1, bad)
	s.within(time.Second, domain.Running, suspect)
	s.nodes[0].run.end("crash", ms)
	s.record.awayUntil["plain"] = s.now.Add(30 * time.Second)
	healthy := s.add(1, lasting("plain", ms))
	s.pass(30 * time.Second)
	require.Equal(t, 1, suspect[0].Deaths)
	s.within(10*time.Second, domain.Succeeded, healthy)
}

func TestARealOutageGetsFewProbesAndUsesNoAttempt(t *testing.T) {
	s := newScenario(t, 1)
	s.record.awayUntil["plain"] = s.now.Add(time.Minute)
	jobs := s.add(500, lasting("plain", ms))
	s.pass(time.Minute - time.Second)
	// A first wave, the quick probes, and two schedules that each double up to the type's 2 s.
	assert.Less(t, s.seen["JobStarted"], 64+8+2*35)
	s.within(5*time.Second, domain.Succeeded, jobs)
	for _, j := range jobs {
		assert.Equal(t, 1, j.Attempts())
	}
}

func TestSuspectsAreClearedInGroups(t *testing.T) {
	s := newScenario(t, 1)
	jobs := s.add(64, lasting("slow", 2*time.Second))
	s.within(time.Second, domain.Running, jobs)
	s.nodes[0].run.end("crash", 0)
	s.within(22*time.Second, domain.Succeeded, jobs)
}

func TestAKillerInAGroupIsFoundAndNoBystanderIsBlacklisted(t *testing.T) {
	for _, killers := range []int{1, 5} {
		s := newScenario(t, 1)
		deadly := lasting("slow", time.Second)
		deadly.killer = true
		bystanders := s.add(30, lasting("slow", 2*time.Second))
		guilty := s.add(killers, deadly)
		bystanders = append(bystanders, s.add(25, lasting("slow", 2*time.Second))...)
		s.within(5*time.Minute, domain.Blacklisted, guilty)
		s.within(2*time.Minute, domain.Succeeded, bystanders)
		assert.Positive(t, s.seen["suspects run together"])
	}
}

func TestFreezesBlacklistNoJob(t *testing.T) {
	s := newScenario(t, 2)
	jobs := s.add(1, lasting("slow", 12*time.Second))
	for range 3 {
		s.within(10*time.Second, domain.Running, jobs)
		i := slices.IndexFunc(s.runs, func(r *run) bool { return r.name == jobs[0].Run })
		s.runs[i].frozenUntil = s.now.Add(4500 * ms)
		s.pass(6 * time.Second)
	}
	assert.Equal(t, 3, s.seen["JobCleared"])
	s.within(time.Minute, domain.Succeeded, jobs)
}

func TestAnExecutorThatCannotReadItsBacklogGivesUpItsSlotsAndStillRecordsItsJobs(t *testing.T) {
	s := newScenario(t, 1)
	running := s.add(20, lasting("slow", 5*time.Second))
	s.within(time.Second, domain.Running, running)
	lame := s.nodes[0].run
	lame.lameUntil = s.now.Add(time.Minute)
	s.addNode() // which makes the first one load
	s.within(6*time.Second, domain.Succeeded, running)
	s.within(5*time.Second, domain.Succeeded, s.add(40, lasting("plain", ms)))
	member, _ := s.record.cluster.Member(lame.name)
	assert.Empty(t, member.Slots)
	s.pass(time.Minute)
	member, _ = s.record.cluster.Member(lame.name)
	assert.Len(t, member.Slots, domain.Slots/2, "once it can read again")
}

//go:build unix

package clustertest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

const killerConfig = `
lease: 1500ms
concurrency: 8
job_types:
  harmless: {processor: http, url: %q}
`

func TestJobsThatKillTheirNodeAreBlacklistedAfterTwoDeathsAndBystandersSpared(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for _, killers := range []int{1, 3} {
		t.Run(fmt.Sprint(killers), func(t *testing.T) {
			t.Parallel()
			testKillers(t, killers)
		})
	}
}

func testKillers(t *testing.T, killers int) {
	const harmless, queues = 2000, 100
	// Harmless jobs take a moment, so that some are running beside each killer.
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { time.Sleep(20 * time.Millisecond) }))
	t.Cleanup(receiver.Close)
	config := clustertest.File(t, "jobledger.yaml", fmt.Sprintf(killerConfig, receiver.URL))
	rig := systemtest.New(t)
	rig.Options.Types = []processors.Type{{Name: "harmless"}, {Name: "obey"}}
	rig.Client()

	serve := func(i int) *clustertest.Process {
		return clustertest.Spawn(t, clustertest.Command{Args: []string{
			"serve", "--node", fmt.Sprint("node-", i), "--listen", "127.0.0.1:0", "--lifeline", "--no-auth", "--config", config, "--database", rig.Options.URL,
		}})
	}
	nodes := []*clustertest.Process{serve(0), serve(1), serve(2)}
	clustertest.Await(t, "three nodes to share the slots", func() bool {
		return len(slices.DeleteFunc(rig.Cluster().Members, func(m domain.Member) bool { return len(m.Slots) == 0 })) == len(nodes)
	})

	var jobs []intake.Submission
	for i := range harmless {
		jobs = append(jobs, systemtest.Job("harmless", "", fmt.Sprint("queue-", i%queues)))
	}
	for i := range killers {
		// Each comes last in a queue of its own, so that it strikes amid the others and holds none of them.
		queue := fmt.Sprint("deadly-", i)
		jobs[i].Queues = []string{queue}
		jobs = append(jobs, systemtest.Job("obey", "die", queue))
	}
	ids := rig.Submit(jobs...)

	deaths := 0
	counts := map[domain.State]int{}
	clustertest.Await(t, "every job to succeed or block", func() bool {
		for i, node := range nodes {
			if !node.Running() {
				deaths, nodes[i] = deaths+1, serve(i)
			}
		}
		found, err := rig.Client().Reads.Counts(t.Context())
		require.NoError(t, err)
		clear(counts)
		for _, c := range found {
			if c.Type == "harmless" || c.Type == "obey" {
				counts[c.State] += int(c.Count)
			}
		}
		return counts[domain.Succeeded]+counts[domain.Blacklisted]+counts[domain.Failed] == len(ids)
	})
	assert.Equal(t, []int{harmless, killers}, []int{counts[domain.Succeeded], counts[domain.Blacklisted]})

	// Two killers that first run on one node share that death.
	killed := map[string]bool{}
	for i, id := range ids[harmless:] {
		queue, ends := fmt.Sprint("deadly-", i), []domain.Interruption{}
		for _, e := range rig.Events(domain.QueueStream(queue), id) {
			switch fact := e.Fact.(type) {
			case *domain.JobStarted:
				killed[fact.Run] = true
			case *domain.JobInterrupted:
				ends = append(ends, fact.Cause)
			}
		}
		assert.Equal(t, []domain.Interruption{domain.NodeDied, domain.NodeDied}, ends, "%v", rig.Story(queue, id))
	}
	assert.Len(t, killed, deaths)
	rig.Await(domain.Blacklisted, ids[harmless:]...)
	assert.Positive(t, rerun(rig, ids[:harmless]), "no bystander was running when a node died")
}

func rerun(rig *systemtest.Rig, ids []uuid.UUID) (count int) {
	for _, job := range rig.Await(domain.Succeeded, ids...) {
		if job.Attempt > 1 {
			count++
		}
	}
	return count
}

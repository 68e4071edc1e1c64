//go:build unix

package clustertest_test

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
)

const (
	loadMaterials = 48
	loadProducers = 4
	// A producer sends a burst to each material in turn, so that jobs wait behind one another.
	loadBurst = 3
	loadPace  = 15 * time.Millisecond
)

// load sends MATMAS messages as SAP would: one at a time for a material, and again until one is acknowledged.
type load struct {
	clients      []*apiclient.Client
	stopping     atomic.Bool
	producers    errgroup.Group
	total        atomic.Int64
	acknowledged [loadMaterials][]string // job ids; each material belongs to one producer
}

func materialName(i int) string { return fmt.Sprint("PUMP-", i) }

func startLoad(t *testing.T, c *clustertest.Cluster) *load {
	l := &load{}
	for _, node := range c.Nodes {
		l.clients = append(l.clients, node.Client)
	}
	for producer := range loadProducers {
		l.producers.Go(func() error {
			for material := producer; !l.stopping.Load(); material = (material + loadProducers) % loadMaterials {
				for range loadBurst {
					if err := l.send(t.Context(), material); err != nil {
						return err
					}
				}
				time.Sleep(loadBurst * loadPace)
			}
			return nil
		})
	}
	t.Cleanup(func() { _ = l.stop() })
	return l
}

func (l *load) send(ctx context.Context, material int) error {
	revision := len(l.acknowledged[material]) + 1
	message := idoc(materialName(material), fmt.Sprint("revision ", revision))
	for try, began := material+revision, time.Now(); ; try++ {
		receipt, err := l.clients[try%len(l.clients)].Submit(ctx, apiclient.Submission{
			Type: "SAP-I-01", Payload: clustertest.Payload(message), Key: fmt.Sprint(revision),
		})
		if err == nil {
			l.acknowledged[material] = append(l.acknowledged[material], receipt.Jobs[0].ID)
			l.total.Add(1)
			return nil
		}
		if ctx.Err() != nil || time.Since(began) > clustertest.Timeout {
			return err
		}
	}
}

func (l *load) stop() error {
	l.stopping.Store(true)
	return l.producers.Wait()
}

func revisions(c *clustertest.Cluster) (all [loadMaterials]materialState) {
	fields := ""
	for i := range all {
		fields += fmt.Sprintf("m%d: material(number: %q) { revision description } ", i, materialName(i))
	}
	found := clustertest.Query[map[string]materialState](c, "{"+fields+"}", nil)
	for i := range all {
		all[i] = found[fmt.Sprint("m", i)]
	}
	return all
}

type materialState struct {
	Revision    int
	Description string
}

// awaitEveryQueue waits until every material has moved on from where it stands now.
func awaitEveryQueue(t *testing.T, c *clustertest.Cluster) {
	before := revisions(c)
	clustertest.Await(t, "every material to get a new revision", func() bool {
		for i, now := range revisions(c) {
			// A dying node's last commit may still arrive, so one more revision would prove nothing.
			if now.Revision < before[i].Revision+2 {
				return false
			}
		}
		return true
	})
}

type death struct {
	role, node string
	at         time.Time
	queues     int           // that the node was running
	outage     time.Duration // until the last of them ran elsewhere
}

func (d *death) measure(history []clustertest.Event) {
	previous := ""
	for _, event := range history {
		if event.Type != "JobStarted" {
			continue
		}
		if previous == d.node && event.Data.Node != d.node && event.At.After(d.at) {
			d.queues, d.outage = d.queues+1, max(d.outage, event.At.Sub(d.at))
		}
		previous = event.Data.Node
	}
}

func TestKillingTheOrchestratorAndThenAnExecutorLosesAndReordersNothing(t *testing.T) {
	longtest.Mark(t)
	clustertest.EachLedger(t, killTwoOfThree)
}

func killTwoOfThree(t *testing.T, ledger string) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 3, Ledger: ledger})
	l := startLoad(t, c)
	awaitEveryQueue(t, c)

	var deaths []*death
	kill := func(role string, victim *clustertest.Node) {
		deaths = append(deaths, &death{role: role, node: victim.Name, at: time.Now()})
		victim.Kill()
		awaitEveryQueue(t, c)
	}
	kill("orchestrator", c.Orchestrator())
	successor := c.Orchestrator()
	kill("executor", c.Nodes[slices.IndexFunc(c.Nodes, func(n *clustertest.Node) bool { return n.Running() && n != successor })])

	require.NoError(t, l.stop())
	clustertest.Await(t, "every acknowledged job to succeed", func() bool { return c.Stats()[domain.Succeeded] >= int(l.total.Load()) })
	workers, interrupted := map[string]bool{}, 0
	for i, material := range revisions(c) {
		history, sent := c.History(materialName(i)), l.acknowledged[i]
		assert.Equal(t, sent, c.RequireOrder(history), "the jobs of %s", materialName(i))
		assert.Equal(t, materialState{len(sent), fmt.Sprint("revision ", len(sent))}, material, materialName(i))
		for _, d := range deaths {
			d.measure(history)
		}
		for _, event := range history {
			switch event.Type {
			case "JobStarted":
				workers[event.Data.Node] = true
			case "JobInterrupted":
				interrupted++
			}
		}
	}
	for _, d := range deaths {
		t.Logf("the last of the %s's %d queues resumed %.1f s after its death", d.role, d.queues, d.outage.Seconds())
		assert.Positive(t, d.queues)
		assert.Less(t, d.outage, 45*time.Second)
	}
	assert.Len(t, workers, 3, "the nodes that ran jobs")
	t.Logf("%d jobs, of which %d attempts were interrupted", l.total.Load(), interrupted)
}

func TestAFrozenNodeLosesItsQueuesAndRejoinsWhenItWakes(t *testing.T) {
	c := clustertest.Start(t, clustertest.Options{Nodes: 2, Config: "lease: 2s"})
	frozen := c.Orchestrator()
	frozen.Freeze()
	for i := range 12 {
		_, err := c.Live().Client.Submit(t.Context(), apiclient.Submission{Type: "SAP-I-01", Payload: clustertest.Payload(idoc(materialName(i), "one"))})
		require.NoError(t, err)
	}
	clustertest.Await(t, "the other node to run all jobs", func() bool { return c.Stats()[domain.Succeeded] == 12 })
	require.NotEqual(t, frozen.Name, c.Orchestrator().Name)
	frozen.Thaw()
	c.AwaitSlots()
	for i, material := range revisions(c) {
		if i < 12 {
			assert.Equal(t, materialState{1, "one"}, material)
		}
	}
}

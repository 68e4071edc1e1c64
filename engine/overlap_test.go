package engine_test

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// handleDeaf adds the type "t", whose first attempts ignore their context until the test ends. It returns
// a function that waits until one has been called, which a job that shows as RUNNING need not have been.
func handleDeaf(t *testing.T, rig *systemtest.Rig) (awaitCall func()) {
	var called atomic.Bool
	rig.Handle("t", func(_ context.Context, job *processors.Job) error {
		if job.Attempt == 1 {
			called.Store(true)
			<-t.Context().Done()
		}
		return nil
	})
	return func() { rig.Eventually(func(c *assert.CollectT) { assert.True(c, called.Load()) }) }
}

func TestAProcessorThatOutlastsAnOrderlyStopHoldsItsQueueUntilAPersonRestartsIt(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	awaitCall := handleDeaf(t, rig)
	stopping := rig.Start(app.NodeOptions{Name: "a", Lease: time.Minute, ShutdownGrace: time.Millisecond})
	ids := rig.Submit(job("t", "", "q"), job("t", "", "q"))
	awaitCall()
	stopping.Stop()
	rig.StartCluster("b")
	assert.Contains(t, rig.Await(domain.Failed, ids[0])[0].Error, "may still be running")
	report, err := rig.Client().Intake.RestartByRule(t.Context(), systemtest.Operator, intake.RestartRule{Max: 3})
	require.NoError(t, err)
	assert.Zero(t, report.Restarted)
}

// cutLeases fails renewals while it is cut.
type cutLeases struct {
	lease.Store
	cut *atomic.Bool
}

func (l cutLeases) Renew(ctx context.Context, holder lease.Holder, length time.Duration, first bool) (lease.View, error) {
	if l.cut.Load() {
		return lease.View{}, errors.New("cut")
	}
	return l.Store.Renew(ctx, holder, length, first)
}

func TestAProcessorThatOutlastsTheLeaseEndsItsNode(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	rig := systemtest.New(t)
	awaitCall := handleDeaf(t, rig)
	var cut atomic.Bool
	system := rig.Open()
	system.Leases = cutLeases{system.Leases, &cut}
	node, err := system.NewNode(app.NodeOptions{Name: "a", Lease: 2 * time.Second})
	require.NoError(t, err)
	ended := make(chan error, 1)
	go func() { ended <- node.Run(t.Context()) }()
	rig.Submit(job("t", "", "q"))
	awaitCall()
	cut.Store(true)
	require.ErrorIs(t, <-ended, engine.ErrStillAtWork)
}

func TestANodeThatComesBackTakesBackTheBlacklistingOfItsJob(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		var healed atomic.Bool
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			if healed.Load() {
				return nil
			}
			return block(ctx, job)
		})
		nodes := rig.StartCluster("a", "b", "c")
		id := rig.Submit(job("t", "", "q"))[0]
		var silent []*systemtest.Node
		for range 2 {
			var node *systemtest.Node
			rig.Eventually(func(t *assert.CollectT) {
				name := rig.Await(domain.Running, id)[0].Node
				node = nodes[slices.IndexFunc(nodes, func(n *systemtest.Node) bool { return n.Name == name })]
				assert.NotContains(t, silent, node)
			})
			node.Cut()
			silent = append(silent, node)
		}
		rig.Await(domain.Blacklisted, id)
		healed.Store(true)
		silent[1].Reconnect()
		rig.Await(domain.Succeeded, id)
		assert.Contains(t, rig.Story("q", id), "Cleared")
	})
}

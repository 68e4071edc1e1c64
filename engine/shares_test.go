package engine_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// awaitWorkload waits until a node's lease tells of a workload.
func awaitWorkload(rig *systemtest.Rig, node string, check func(*assert.CollectT, lease.Workload)) {
	rig.Eventually(func(t *assert.CollectT) {
		view, err := rig.Client().Leases.View(context.Background())
		require.NoError(t, err)
		var workload lease.Workload
		for _, l := range view.Leases {
			if l.Node == node && l.Alive {
				workload = l.Workload
			}
		}
		check(t, workload)
	})
}

func TestATypeThatHangsLeavesWorkersAndConnectionsToTheOthers(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	withEffects(t, rig)
	rig.Handle("hangs", func(ctx context.Context, job *processors.Job) error {
		if _, err := job.Tx(ctx); err != nil {
			return err
		}
		return block(ctx, job)
	})
	rig.Handle("healthy", effect)
	rig.Submit(numbered("hangs", 100, 1)...)
	rig.Start(app.NodeOptions{Name: "a", Lease: 5 * time.Second, ShutdownGrace: time.Millisecond})
	awaitWorkload(rig, "a", func(t *assert.CollectT, w lease.Workload) {
		assert.Equal(t, lease.TypeLoad{Workers: 64, AtShare: true}, w.Types["hangs"])
	})
	rig.Await(domain.Succeeded, rig.Submit(job("healthy", "1", "other"))...)
}

func TestWaitingForAConnectionUsesNeitherTheTimeoutNorAnAttempt(t *testing.T) {
	t.Parallel()
	const timeout = 2 * time.Second
	rig := systemtest.New(t)
	withEffects(t, rig)
	release := make(chan struct{})
	var holding atomic.Int64
	hog := func(ctx context.Context, job *processors.Job) error {
		_, err := job.Tx(ctx)
		holding.Add(1)
		select {
		case <-release:
		case <-ctx.Done():
		}
		return err
	}
	once := func(t *processors.Type) { t.Attempts, t.Timeout = 1, timeout }
	rig.Handle("hog", hog)
	rig.Handle("other hog", hog)
	rig.Handle("patient", effect, once)
	var tried atomic.Bool
	rig.Handle("impatient", func(ctx context.Context, job *processors.Job) error {
		if tried.Swap(true) {
			return effect(ctx, job)
		}
		ctx, cancel := context.WithTimeout(ctx, timeout/20)
		defer cancel()
		return effect(ctx, job)
	}, once)
	connections := rig.Start(app.NodeOptions{Name: "a", Lease: 5 * time.Second}).System.DB.Effects().Connections()
	for i := range connections {
		rig.Submit(job([]string{"hog", "other hog"}[i%2], "", fmt.Sprint("hog", i)))
	}
	rig.Eventually(func(t *assert.CollectT) { assert.EqualValues(t, connections, holding.Load()) })
	ids := rig.Submit(job("patient", "1", "p"), job("impatient", "1", "i"))
	rig.Await(domain.Running, ids[0])
	rig.Eventually(func(t *assert.CollectT) { assert.Contains(t, rig.Story("i", ids[1]), "Failed") })
	time.Sleep(timeout + timeout/10)
	close(release)
	done := rig.Await(domain.Succeeded, ids...)
	assert.Equal(t, 1, done[0].Attempt)
	assert.Equal(t, 1, done[1].Attempts())
}

func TestLargeJobsWaitForMemoryAndSmallOnesDoNot(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	release := make(chan struct{})
	rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
		if len(job.Payload.Data) > 0 {
			select {
			case <-release:
			case <-ctx.Done():
			}
		}
		return ctx.Err()
	})
	const size = 256 << 10
	jobs := numbered("t", 6, 1)
	for i := range jobs {
		jobs[i] = job("t", strings.Repeat("x", size), fmt.Sprint("large", i))
	}
	ids := rig.Submit(jobs...)
	rig.Start(app.NodeOptions{Name: "a", JobMemory: 4 * processors.DefaultExpansion * size})
	awaitWorkload(rig, "a", func(t *assert.CollectT, w lease.Workload) {
		assert.Equal(t, lease.TypeLoad{Workers: 2, Bytes: 2 * processors.DefaultExpansion * size, WaitsForMemory: true}, w.Types["t"])
	})
	rig.Await(domain.Succeeded, rig.Submit(job("t", "", "small"))...)
	close(release)
	rig.Await(domain.Succeeded, ids...)
	awaitWorkload(rig, "a", func(t *assert.CollectT, w lease.Workload) { assert.Zero(t, w) })
}

// lameBacklog fails while it is lame.
type lameBacklog struct {
	backlog engine.Backlog
	lame    *atomic.Bool
}

func (b lameBacklog) Backlog(ctx context.Context, slots []domain.Slot, deferQueue func(string), each func(*domain.Job)) (domain.Position, error) {
	if b.lame.Load() {
		return 0, errors.New("permission denied")
	}
	return b.backlog.Backlog(ctx, slots, deferQueue, each)
}

func TestAnExecutorThatCannotReadItsBacklogGivesUpItsSlotsAndIsNotReady(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Handle("t", succeed)
	rig.StartCluster("good")
	var lame atomic.Bool
	lame.Store(true)
	s := rig.Open()
	node := engine.New(engine.Options{
		Name: "lame", Roles: []lease.Role{lease.Executor}, Concurrency: 1, Lease: 2 * time.Second, ShutdownGrace: time.Second,
		Log: s.Log, Leases: s.Leases, Effects: s.DB.Effects(), Backlog: lameBacklog{s.Reads, &lame}, Logger: slog.New(slog.DiscardHandler),
	})
	ended := make(chan error, 1)
	go func() { ended <- node.Run(t.Context()) }()
	t.Cleanup(func() { assert.NoError(t, <-ended) })

	awaitWorkload(rig, "lame", func(t *assert.CollectT, w lease.Workload) {
		assert.Equal(t, "permission denied", w.BacklogError)
		assert.False(t, node.Ready())
	})
	rig.Await(domain.Succeeded, rig.Submit(numbered("t", 40, 1)...)...)
	lame.Store(false)
	rig.Eventually(func(t *assert.CollectT) {
		assert.True(t, node.Ready())
		for _, member := range rig.Cluster().Members {
			assert.Len(t, member.Slots, domain.Slots/2)
		}
	})
}

package engine_test

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestEffectsHappenOnceAndInOrderThroughTwoDeaths(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		withEffects(t, rig)
		var calls atomic.Int64
		var nodes []*systemtest.Node
		started := make(chan struct{})
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			<-started
			switch calls.Add(1) {
			case 60:
				nodes[0].Cut() // the orchestrator
			case 180:
				nodes[1].Cut()
			}
			return effect(ctx, job)
		})
		nodes = rig.StartCluster("a", "b", "c")
		close(started)
		ids := rig.Submit(numbered("t", 30, 10)...)
		awaitAfterTwoDeaths(rig, ids)
		requireEffectsInOrder(t, rig, len(ids))
	})
}

func TestAJobThatWasRunningAtBothDeathsHasItsEffectOnceAfterARestart(t *testing.T) {
	longtest.Mark(t)
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		withEffects(t, rig)
		doomed := make(chan *systemtest.Node)
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			if node, dies := <-doomed; dies {
				node.Cut()
				<-ctx.Done()
			}
			return effect(ctx, job)
		})
		ids := rig.Submit(job("t", "1", "q"))
		for _, name := range []string{"a", "b"} {
			doomed <- rig.Start(app.NodeOptions{Name: name})
		}
		close(doomed)
		rig.Start(app.NodeOptions{Name: "c"})
		awaitAfterTwoDeaths(rig, ids)
		requireEffectsInOrder(t, rig, 1)
		assert.Contains(t, rig.Story("q", ids[0]), "Blacklisted")
	})
}

// awaitAfterTwoDeaths waits until jobs have succeeded. It restarts any that is blacklisted, since it happened to run at both deaths.
func awaitAfterTwoDeaths(rig *systemtest.Rig, ids []uuid.UUID) {
	rig.T.Helper()
	ctx, system := rig.T.Context(), rig.Client()
	blacklisted := domain.Selection{Filter: domain.JobFilter{States: []domain.State{domain.Blacklisted}}}
	rig.Eventually(func(c *assert.CollectT) {
		_, err := system.Commands.Restart(ctx, commands.Order{Request: systemtest.Operator, Selection: blacklisted})
		require.NoError(c, err)
		jobs, err := system.Reads.JobsByID(ctx, ids)
		require.NoError(c, err)
		for i, job := range jobs {
			require.NotNil(c, job, "job %d is not known", i)
			require.Equal(c, domain.Succeeded, job.State, "job %d, whose error is %q", i, job.Error)
		}
	})
}

func TestAnEffectThatWasCommittedMakesTheJobSucceedWithoutARerun(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		withEffects(t, rig)
		owner := make(chan *systemtest.Node, 1)
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			(<-owner).Cut() // so JobSucceeded is never written by this node
			job.SetResult("text/plain", []byte("done"))
			return effect(ctx, job)
		})
		owner <- rig.StartCluster("a", "b")[1]
		queue := queueOn(t, rig, "b")
		id := rig.Submit(job("t", "1", queue))[0]
		rig.Await(domain.Succeeded, id)
		requireEffectsInOrder(t, rig, 1)
		events := rig.Events(domain.QueueStream(queue), id)
		require.Len(t, events, 5)
		assert.Equal(t, "node:a", events[4].Actor)
		assert.Equal(t, "done", events[4].Fact.(*domain.JobSucceeded).Result.Text)
	})
}

func TestAFrozenNodeLosesItsLocksAndCannotCommitLate(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		withEffects(t, rig)
		owner, thaw, thawed := make(chan *systemtest.Node, 1), make(chan struct{}), make(chan struct{})
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			err := effect(ctx, job) // the second attempt waits here for the first one's lock
			if job.Attempt == 1 {
				defer close(thawed)
				(<-owner).Cut()
				<-thaw
			}
			return err
		})
		frozen := rig.StartCluster("a", "b")[1]
		owner <- frozen
		queue := queueOn(t, rig, "b")
		id := rig.Submit(job("t", "1", queue))[0]
		rig.Await(domain.Succeeded, id)
		close(thaw)
		<-thawed
		frozen.Reconnect()
		rig.Eventually(func(t *assert.CollectT) { assert.Len(t, rig.Cluster().Members, 2, "it joins afresh") })
		requireEffectsInOrder(t, rig, 1)
		assert.Equal(t, []string{"Created", "Queued", "Dispatched", "Started", "Interrupted", "Dispatched", "Started", "Succeeded"}, rig.Story(queue, id))
	})
}

func TestANodeThatCannotRenewCancelsItsJobsAndAnOutageIsNoDeath(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		cancelled := make(chan struct{})
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			if job.Attempt > 1 {
				return nil
			}
			defer close(cancelled)
			return block(ctx, job)
		}, func(t *processors.Type) { t.Attempts = 1 })
		node := rig.StartCluster("a")[0]
		id := rig.Submit(job("t", "", "q"))[0]
		rig.Await(domain.Running, id)
		node.Cut()
		<-cancelled
		rig.Eventually(func(t *assert.CollectT) {
			view, err := rig.Client().Leases.View(context.Background())
			assert.True(t, err == nil && !view.Leases[0].Alive, "the lease has run out")
		})
		node.Reconnect()
		rig.Await(domain.Succeeded, id)
		assert.Equal(t, &domain.JobInterrupted{Attempt: 1, Cause: domain.LeaseLost}, rig.Events(domain.QueueStream("q"), id)[4].Fact)
	})
}

func TestAStoppingNodeKeepsItsLeaseWhileItsJobFinishes(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		finish := make(chan struct{})
		rig.Handle("t", func(context.Context, *processors.Job) error { <-finish; return nil })
		rig.StartCluster("a")
		stopping := rig.Start(app.NodeOptions{Name: "b", ShutdownGrace: time.Hour})
		rig.Eventually(func(t *assert.CollectT) { assert.Len(t, rig.Cluster().Members, 2) })
		queue := queueOn(t, rig, "b")
		ids := rig.Submit(job("t", "", queue), job("t", "", queue))
		rig.Await(domain.Running, ids[0])

		var stopped sync.WaitGroup
		stopped.Go(stopping.Stop)
		began := time.Now()
		rig.Eventually(func(t *assert.CollectT) {
			owner := ownerOf(rig.Cluster().Members, domain.QueueSlot(queue))
			assert.Equal(t, "a", owner.Node)
			assert.Greater(t, time.Since(began), 3*time.Second, "the job outlasts the lease")
		})
		close(finish)
		stopped.Wait()
		jobs := rig.Await(domain.Succeeded, ids...)
		assert.Equal(t, []string{"b", "a"}, []string{jobs[0].Node, jobs[1].Node})
		assert.Equal(t, 1, jobs[0].Attempts())
	})
}

func TestAJobThatOutlastsTheShutdownIsInterruptedAndRunsElsewhere(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
			if job.Attempt > 1 {
				return nil
			}
			return block(ctx, job)
		}, func(t *processors.Type) { t.Attempts = 1 })
		node := rig.StartCluster("a")[0]
		id := rig.Submit(job("t", "", "q"))[0]
		rig.Await(domain.Running, id)
		node.Stop()
		rig.StartCluster("b")
		rig.Await(domain.Succeeded, id)
		assert.Equal(t, &domain.JobInterrupted{Attempt: 1, Cause: domain.NodeStopped}, rig.Events(domain.QueueStream("q"), id)[4].Fact)
	})
}

func TestANodePausedByNameIsDrained(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("t", succeed)
		rig.StartCluster("a", "b")
		queue := queueOn(t, rig, "b")
		rig.Pause(domain.Executor, "b")
		assert.Equal(t, "a", rig.Await(domain.Succeeded, rig.Submit(job("t", "", queue))...)[0].Node)
	})
}

func TestAJobWaitsForANodeThatKnowsItsType(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		old := rig.StartCluster("old")[0]
		rig.Handle("new", succeed)
		submitter := rig.Open()
		receipt, err := submitter.Intake.Submit(t.Context(), systemtest.Operator, numbered("new", 1, 1))
		require.NoError(t, err)
		rig.Await(domain.Queued, receipt.Jobs[0].ID)
		rig.Pause(domain.Executor, "upgraded")
		rig.Start(app.NodeOptions{Name: "upgraded"})
		rig.Eventually(func(t *assert.CollectT) {
			assert.True(t, slices.ContainsFunc(rig.Cluster().Members, func(m domain.Member) bool { return m.Node == "upgraded" }))
		})
		_, err = old.System.Intake.Submit(t.Context(), systemtest.Operator, numbered("new", 1, 1))
		require.ErrorContains(t, err, "only other nodes know")
		old.Stop()
		_, err = submitter.Commands.Resume(t.Context(), domain.Switch{What: domain.Executor, Name: "upgraded"}, systemtest.Operator)
		require.NoError(t, err)
		rig.Await(domain.Succeeded, receipt.Jobs[0].ID)
	})
}

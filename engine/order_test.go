package engine_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestEachQueueRunsInOrderOnThreeNodes(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		withEffects(t, rig)
		rig.Handle("t", effect)
		rig.StartCluster("a", "b", "c")
		ids := rig.Submit(numbered("t", 30, 10)...)
		nodes := map[string]bool{}
		for _, job := range rig.Await(domain.Succeeded, ids...) {
			nodes[job.Node] = true
		}
		requireEffectsInOrder(t, rig, len(ids))
		assert.Len(t, nodes, 3)
		assert.Equal(t, []string{"Created", "Queued", "Dispatched", "Started", "Succeeded"}, rig.Story("q29", ids[len(ids)-1]))
	})
}

func TestAThousandJobsOfOneBatchRunInTheOrderGiven(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		var next atomic.Int64
		rig.Handle("t", func(_ context.Context, job *processors.Job) error {
			assert.Equal(t, fmt.Sprint(next.Add(1)), string(job.Payload.Data))
			return nil
		})
		rig.StartCluster("a")
		rig.Await(domain.Succeeded, rig.Submit(numbered("t", 1, 1000)...)[999])
		assert.EqualValues(t, 1000, next.Load())
	})
}

func TestARetriedHeadKeepsItsPlace(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		var d diary
		rig.Handle("t", func(_ context.Context, job *processors.Job) error {
			if times := d.note(job); string(job.Payload.Data) == "A" && times < 3 {
				return errors.New("not yet")
			}
			return nil
		}, func(t *processors.Type) { t.Attempts = 3 })
		rig.StartCluster("a")
		jobs := rig.Await(domain.Succeeded, rig.Submit(job("t", "A", "q"), job("t", "B", "q"), job("t", "C", "q"))...)
		assert.Equal(t, []string{"A", "A", "A", "B", "C"}, d.entries())
		assert.Equal(t, 3, jobs[0].Attempts())
	})
}

func TestAFailedHeadBlocksOnlyItsQueueUntilRestartedOrArchived(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		var mended atomic.Bool
		rig.Handle("t", func(_ context.Context, job *processors.Job) error {
			if string(job.Payload.Data) == "bad" && !mended.Load() {
				return errors.New("it is bad")
			}
			return nil
		})
		rig.StartCluster("a", "b")
		ids := rig.Submit(job("t", "bad", "p"), job("t", "bad", "q"), job("t", "good", "p"), job("t", "good", "q"), job("t", "good", "r"))
		assert.Equal(t, "it is bad", rig.Await(domain.Failed, ids[0], ids[1])[0].Error)
		rig.Await(domain.Succeeded, ids[4])
		rig.Await(domain.Queued, ids[2], ids[3])

		rig.Order((*commands.Commands).Archive, ids[0])
		rig.Await(domain.Succeeded, ids[2])
		rig.Await(domain.Queued, ids[3])

		mended.Store(true)
		rig.Order((*commands.Commands).Restart, ids[1])
		rig.Await(domain.Succeeded, ids[1], ids[3])
		rig.Await(domain.Archived, ids[0])
	})
}

func TestBlockedQueuesHoldNoWorker(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("bad", func(context.Context, *processors.Job) error { return processors.Permanent(errors.New("no")) })
		rig.Handle("good", succeed)
		rig.Start(app.NodeOptions{Name: "a", Concurrency: 8})
		rig.Await(domain.Failed, rig.Submit(numbered("bad", 600, 2)...)[:600]...)
		rig.Await(domain.Succeeded, rig.Submit(job("good", "", "healthy"))...)
	})
}

func TestArchivingAWholeQueueRunsNoneOfItsJobs(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		var d diary
		rig.Handle("t", func(_ context.Context, job *processors.Job) error {
			d.note(job)
			return processors.Permanent(errors.New("no"))
		})
		rig.StartCluster("a")
		ids := rig.Submit(numbered("t", 1, 200)...)
		rig.Await(domain.Failed, ids[0])
		order := commands.Order{Request: systemtest.Operator, Selection: domain.Selection{Filter: domain.JobFilter{Queue: "q0"}}, DryRun: true}
		for _, state := range []domain.State{domain.Failed, domain.Archived} {
			outcome, err := rig.Client().Commands.Archive(t.Context(), order)
			require.NoError(t, err)
			assert.EqualValues(t, 200, outcome.Changed)
			rig.Await(state, ids[0])
			order.DryRun = false
		}
		rig.Await(domain.Archived, ids...)
		assert.Equal(t, []string{"1"}, d.entries())
		events := rig.Events(domain.QueueStream("q0"), ids[199])
		assert.Equal(t, systemtest.Operator.Event(ids[199], &domain.JobArchived{}), events[len(events)-1])
	})
}

func TestTwoOperatorsRestartEachJobOnce(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("t", func(_ context.Context, job *processors.Job) error {
			if job.Attempt == 1 {
				return processors.Permanent(errors.New("no"))
			}
			return nil
		})
		rig.StartCluster("a")
		ids := rig.Submit(numbered("t", 50, 1)...)
		rig.Await(domain.Failed, ids...)
		var changed atomic.Int64
		var operators sync.WaitGroup
		for _, system := range []*app.System{rig.Open(), rig.Open()} {
			operators.Go(func() {
				outcome, err := system.Commands.Restart(t.Context(), commands.Order{Request: systemtest.Operator, Selection: domain.Selection{IDs: ids}})
				assert.NoError(t, err)
				changed.Add(outcome.Changed)
			})
		}
		operators.Wait()
		assert.EqualValues(t, 50, changed.Load())
		for _, job := range rig.Await(domain.Succeeded, ids...) {
			assert.Equal(t, 2, job.Attempts())
		}
	})
}

func TestADelayedJobHoldsItsQueueUntilItsTimeOrARestart(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("t", succeed)
		rig.StartCluster("a")
		soon, late := job("t", "", "p"), job("t", "", "q")
		soon.RunAt, late.RunAt = time.Now().Add(500*time.Millisecond), time.Now().Add(time.Hour)
		ids := rig.Submit(soon, late, job("t", "", "q"))
		assert.False(t, rig.Await(domain.Succeeded, ids[0])[0].AttemptAt.Before(soon.RunAt))
		rig.Await(domain.Queued, ids[1], ids[2])
		rig.Order((*commands.Commands).Restart, ids[1])
		rig.Await(domain.Succeeded, ids...)
	})
}

func TestPausesHoldJobsInTheirStates(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("t", succeed)
		resumes := []func(){
			rig.Pause(domain.Orchestrator, ""), rig.Pause(domain.PausedType, "t"), rig.Pause(domain.PausedQueue, "q"),
			rig.Pause(domain.Poller, ""), rig.Pause(domain.Executor, ""),
		}
		id := rig.Submit(job("t", "", "q"))[0]
		rig.StartCluster("a", "b")
		for i, state := range []domain.State{domain.Created, domain.Queued, domain.Queued, domain.Dispatched, domain.Dispatched} {
			rig.Await(state, id)
			resumes[i]()
		}
		rig.Await(domain.Succeeded, id)
		assert.Equal(t, []string{"Created", "Queued", "Dispatched", "Started", "Succeeded"}, rig.Story("q", id))
	})
}

func TestAUnitWaitsForAllItsQueuesAndBlocksThemAll(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("good", succeed)
		rig.Handle("bad", func(context.Context, *processors.Job) error { return errors.New("no") })
		rig.StartCluster("a", "b")
		p, q := queueOn(t, rig, "a"), queueOn(t, rig, "b")
		ids := rig.Submit(job("bad", "", q), job("bad", "", p, q), job("good", "", p), job("good", "", q))
		rig.Await(domain.Failed, ids[0])
		rig.Await(domain.Queued, ids[1:]...)
		rig.Order((*commands.Commands).Archive, ids[0])
		rig.Await(domain.Failed, ids[1])
		rig.Await(domain.Queued, ids[2:]...)
		rig.Order((*commands.Commands).Archive, ids[1])
		rig.Await(domain.Succeeded, ids[2:]...)
	})
}

package engine_test

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// destination counts the calls that it has at once.
type destination struct {
	mu        sync.Mutex
	now, most int
	last      time.Time
}

func (d *destination) enter() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.now, d.most, d.last = d.now+1, max(d.most, d.now+1), time.Now()
}

func (d *destination) leave() {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.now--
}

func (d *destination) call(context.Context, *processors.Job) error {
	d.enter()
	defer d.leave()
	time.Sleep(15 * time.Millisecond)
	return nil
}

func (d *destination) peak() int {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.most
}

func needs(resources ...string) func(*processors.Type) {
	return func(t *processors.Type) { t.Resources = resources }
}

func TestALimitHoldsAndIsReachedOnThreeNodesThroughAFailover(t *testing.T) {
	longtest.Mark(t)
	for _, limit := range []int{1, 4} {
		t.Run(fmt.Sprint(limit), func(t *testing.T) {
			systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
				var d destination
				var nodes []*systemtest.Node
				var victim sync.Once
				victimsQueue, ready := "", make(chan struct{})
				rig.Options.Resources = map[string]domain.Limit{"mes": {Concurrency: limit}}
				rig.Handle("t", func(ctx context.Context, job *processors.Job) error {
					if <-ready; job.Queue == victimsQueue {
						// The destination works on this call until the job's timeout, though its node is gone.
						victim.Do(func() {
							d.enter()
							defer d.leave()
							nodes[0].Cut()
							deadline, _ := ctx.Deadline()
							time.Sleep(time.Until(deadline))
						})
					}
					d.enter()
					defer d.leave()
					// The first calls last until the limit has been reached, however slow the machine.
					for d.peak() < limit && ctx.Err() == nil {
						time.Sleep(time.Millisecond)
					}
					time.Sleep(10 * time.Millisecond)
					return nil
				}, needs("mes"), func(t *processors.Type) { t.Timeout = 4 * time.Second })
				nodes = rig.StartCluster("a", "b", "c")
				victimsQueue = queueOn(t, rig, "a")
				close(ready)
				rig.Await(domain.Succeeded, rig.Submit(numbered("t", 20, 3)...)...)
				assert.Equal(t, limit, d.peak())
			})
		})
	}
}

func TestARateHoldsAcrossNodes(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var d destination
	rig.Options.Resources = map[string]domain.Limit{"mes": {Rate: domain.Rate{Jobs: 20, Per: time.Second}}}
	rig.Handle("t", d.call, needs("mes"))
	rig.StartCluster("a", "b")
	began := time.Now()
	rig.Await(domain.Succeeded, rig.Submit(numbered("t", 31, 1)...)...)
	assert.GreaterOrEqual(t, d.last.Sub(began), 1480*time.Millisecond)
}

func TestAResourceCanBePausedAndChangedAndItsJobsHoldNoWorker(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var d destination
	finish := make(chan struct{})
	rig.Options.Resources = map[string]domain.Limit{"mes": {Concurrency: 1}, "wide": {Concurrency: 100}}
	rig.Handle("limited", func(context.Context, *processors.Job) error { d.enter(); <-finish; return nil }, needs("mes", "wide"))
	rig.Handle("free", succeed)
	resume := rig.Pause(domain.PausedResource, "wide")
	rig.Start(app.NodeOptions{Name: "a", Concurrency: 4})
	ids := rig.Submit(numbered("limited", 10, 1)...)
	rig.Await(domain.Queued, ids...)
	reaches := func(n int) {
		rig.Eventually(func(t *assert.CollectT) { assert.GreaterOrEqual(t, d.peak(), n) })
		rig.Await(domain.Succeeded, rig.Submit(job("free", "", "other"))...)
		assert.Equal(t, n, d.peak())
	}
	reaches(0)
	resume()
	reaches(1)
	_, err := rig.Client().Commands.Limit(t.Context(), "mes", &domain.Limit{Concurrency: 3}, systemtest.Operator)
	require.NoError(t, err)
	reaches(3)
	close(finish)
	rig.Await(domain.Succeeded, ids...)
}

func TestAJobTypeHasLimitsOfItsOwn(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	var inCluster, perNode destination
	rig.Handle("cluster", inCluster.call, func(t *processors.Type) { t.Concurrency = 1 })
	rig.Handle("node", perNode.call, func(t *processors.Type) { t.NodeConcurrency = 1 })
	rig.StartCluster("a", "b")
	rig.Await(domain.Succeeded, rig.Submit(append(numbered("node", 20, 1), numbered("cluster", 20, 1)...)...)...)
	assert.Equal(t, 1, inCluster.peak())
	assert.LessOrEqual(t, perNode.peak(), 2)
}

func TestAJobWaitsForItsDependenciesInAnyQueue(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("good", succeed)
		rig.Handle("bad", func(context.Context, *processors.Job) error { return errors.New("no") })
		leader := rig.StartCluster("a", "b")[0]
		earlier := rig.Submit(job("good", "", "p"), job("bad", "", "q"))
		rig.Await(domain.Succeeded, earlier[0])
		dependent := job("good", "", "r")
		dependent.DependsOn = earlier
		id := rig.Submit(dependent)[0]
		rig.Await(domain.Failed, earlier[1])
		rig.Eventually(func(t *assert.CollectT) { assert.Equal(t, earlier[1:], rig.Await(domain.Queued, id)[0].DependsOn) })

		leader.Stop()
		rig.Order((*commands.Commands).Archive, earlier[1])
		rig.Await(domain.Succeeded, id)

		dependent.DependsOn = []uuid.UUID{uuid.New()}
		_, err := rig.Client().Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{dependent})
		assert.ErrorContains(t, err, "which does not exist")
	})
}

func TestArchivingAWaitingUnitReleasesNothingAndThePreviewSaysSo(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("good", succeed)
		rig.Handle("bad", func(context.Context, *processors.Job) error { return errors.New("no") })
		rig.StartCluster("a", "b")
		ids := rig.Submit(job("bad", "U3", "1"), job("good", "U4", "1", "2"), job("good", "U6", "2"))
		u3, u4, u6 := ids[0], ids[1], ids[2]
		preview := func(state domain.State, id uuid.UUID) (archived, flagged int64, released []uuid.UUID) {
			p, err := rig.Client().Reads.PreviewArchive(t.Context(), []domain.Job{rig.Await(state, id)[0].Job})
			require.NoError(t, err)
			for _, job := range p.Released {
				released = append(released, job.ID)
			}
			return p.Archived, p.Flagged, released
		}
		rig.Await(domain.Failed, u3)
		archived, flagged, released := preview(domain.Queued, u4)
		assert.Equal(t, []any{int64(0), int64(1), []uuid.UUID(nil)}, []any{archived, flagged, released})
		rig.Order((*commands.Commands).Archive, u4)
		rig.Await(domain.Succeeded, rig.Submit(job("good", "", "3"))...)
		rig.Await(domain.Queued, u4, u6)

		archived, flagged, released = preview(domain.Failed, u3)
		assert.Equal(t, []any{int64(1), int64(0), []uuid.UUID{u6}}, []any{archived, flagged, released})
		rig.Order((*commands.Commands).Archive, u3)
		rig.Await(domain.Archived, u4)
		rig.Await(domain.Succeeded, u6)
	})
}

package projections_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestProjectionsThatHangHoldUpNoOtherAndNoSubmission(t *testing.T) {
	t.Parallel()
	const hanging = 7
	rig := systemtest.New(t)
	rig.Handle("work", func(context.Context, *processors.Job) error { return nil })
	var hung atomic.Int32
	for i := range hanging {
		rig.Options.Projections = append(rig.Options.Projections, notes(fmt.Sprint("hanging", i), func(ctx context.Context, _ *projections.Batch, _ string) error {
			hung.Add(1)
			<-ctx.Done()
			return ctx.Err()
		}))
	}
	rig.Options.Projections = append(rig.Options.Projections, notes("sound", nil))
	node := rig.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	rig.Submit(systemtest.Job("work", "first", "q"))
	rig.Eventually(func(t *assert.CollectT) { assert.EqualValues(t, hanging, hung.Load()) })

	_, err := node.System.Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{systemtest.Job("work", strings.Repeat("x", 40<<10), "q")})
	require.NoError(t, err)
	rig.Eventually(func(c *assert.CollectT) {
		var rows int
		require.NoError(c, rig.DB.QueryRow(t.Context(), `SELECT count(*) FROM jobledger.sound`).Scan(&rows))
		assert.Equal(c, 2, rows)
	})
}

func TestQueriesThatWaitForALockedReadModelHoldUpNoSubmissionAndNoJob(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	ran := make(chan struct{}, 2)
	rig.Handle("work", func(context.Context, *processors.Job) error {
		ran <- struct{}{}
		return nil
	})
	system := rig.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second}).System
	rig.Await(domain.Succeeded, rig.Submit(systemtest.Job("work", "first", "q"))...)
	<-ran
	lock, err := rig.DB.Begin(t.Context())
	require.NoError(t, err)
	_, err = lock.Exec(t.Context(), `LOCK TABLE jobledger.jobs`)
	require.NoError(t, err)

	ctx, cancel := context.WithCancel(t.Context())
	var queries sync.WaitGroup
	var answered atomic.Int32
	defer func() {
		cancel()
		queries.Wait()
		assert.NoError(t, lock.Rollback(t.Context()))
	}()
	for range 30 {
		queries.Go(func() {
			_, _ = system.Reads.Jobs(ctx, domain.JobFilter{}, query.Paging{})
			answered.Add(1)
		})
	}
	rig.Eventually(func(c *assert.CollectT) {
		var waiting int
		err := rig.DB.QueryRow(ctx, `SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'`).Scan(&waiting)
		require.NoError(c, err)
		assert.GreaterOrEqual(c, waiting, 5)
	})

	// A payload of this size is stored and loaded as a blob, which takes a pooled connection each time.
	_, err = system.Intake.Submit(ctx, systemtest.Operator, []intake.Submission{systemtest.Job("work", strings.Repeat("x", 100<<10), "q")})
	require.NoError(t, err)
	<-ran
	assert.Zero(t, answered.Load(), "the job had to wait until queries gave up")
}

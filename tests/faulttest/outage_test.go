//go:build unix

package faulttest_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestConnectionsCutAsJobsFinishLeaveOneOutcomeAndNoQueueRunning(t *testing.T) {
	t.Parallel()
	rig := newRig(t, pgtest.URL(t))
	proxy, through := pgtest.Proxy(t, rig.Options.URL)
	cuts := []func() <-chan struct{}{
		func() <-chan struct{} { proxy.Cut(); return nil },                         // before the commit
		func() <-chan struct{} { return proxy.DropReply(domain.QueueStream("q")) }, // between the commit and its reply
		func() <-chan struct{} { return proxy.DropReply("JobSucceeded") },          // between the outcome and its reply
	}
	const jobs = 6
	traps := make(chan (<-chan struct{}), jobs)
	var struck sync.Map
	rig.Handle("cut", func(ctx context.Context, job *processors.Job) error {
		if err := takeEffect(ctx, job, numberOf(job)); err != nil {
			return err
		}
		if _, again := struck.LoadOrStore(job.ID, true); !again {
			traps <- cuts[numberOf(job)%len(cuts)]()
		}
		return nil
	})
	rig.Client()
	rig.Options.URL = through
	rig.Start(app.NodeOptions{Name: "a", Lease: 10 * time.Second})

	var ids []uuid.UUID
	for number := 1; number <= jobs; number++ {
		ids = append(ids, rig.Submit(systemtest.Job("cut", fmt.Sprint(number), "q"))...)
		rig.Await(domain.Succeeded, ids...)
		if sprung := <-traps; sprung != nil {
			select {
			case <-sprung:
			case <-time.After(systemtest.Timeout):
				require.Fail(t, "no reply was lost", "job %d", number)
			}
		}
	}
	requireEffects(rig, map[string][]uuid.UUID{"q": ids})
	for _, id := range ids {
		requireOneOutcomeEach(rig, "q", id)
	}
}

// fateful calls a function when its run has won an election, before the run hears of it.
type fateful struct {
	lease.Store
	elected func()
}

func (f fateful) Renew(ctx context.Context, holder lease.Holder, length time.Duration, first bool) (lease.View, error) {
	view, err := f.Store.Renew(ctx, holder, length, first)
	if err == nil && view.Leader == holder.Run {
		f.elected()
	}
	return view, err
}

func TestALeaderThatLosesTheDatabaseAtItsElectionTakesUpAllDutiesOrResigns(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for _, returns := range []bool{true, false} {
		t.Run(fmt.Sprint("it returns: ", returns), func(t *testing.T) {
			t.Parallel()
			rig := newRig(t, pgtest.URL(t))
			rig.Handle("tick", func(context.Context, *processors.Job) error { return nil })
			rig.Options.Schedules = []schedules.Schedule{{Name: "often", Cron: "* * * * * *", Type: "tick"}}
			ids := rig.Submit(steps("q", 1, 3)...)

			direct := rig.Options.URL
			proxy, through := pgtest.Proxy(t, direct)
			rig.Options.URL = through
			first := rig.Open()
			first.Leases = fateful{first.Leases, sync.OnceFunc(proxy.Refuse)}
			var failed, leading atomic.Bool
			probe := engine.Duty{Name: "probe", Run: func(ctx context.Context, _ engine.Term) error {
				if err := first.DB.Pool().Ping(ctx); err != nil {
					failed.Store(true)
					return err
				}
				leading.Store(true)
				<-ctx.Done()
				leading.Store(false)
				return nil
			}}
			opts := app.NodeOptions{Name: "a", Lease: 2 * time.Second, Duties: []engine.Duty{probe}}
			if returns {
				opts.Lease = time.Minute // the same term has to recover
			}
			ready := run(t, first, opts)
			clustertest.Await(t, "a duty to fail", failed.Load)
			if returns {
				proxy.Restore()
				clustertest.Await(t, "the duty to be taken up again", leading.Load)
			} else {
				rig.Options.URL = direct
				rig.Start(app.NodeOptions{Name: "b"})
			}

			// These take the slots' assignment, the read models and the schedules.
			rig.Await(domain.Succeeded, ids...)
			rig.Eventually(func(c *assert.CollectT) { assert.Positive(c, succeeded(rig, "tick")) })
			assert.Equal(t, returns, ready())
			if !returns {
				proxy.Restore()
				rig.Eventually(func(c *assert.CollectT) { assert.Len(c, rig.Cluster().Members, 2) })
				assert.False(t, leading.Load(), "the deposed leader is at its duties")
			}
		})
	}
}

func succeeded(rig *systemtest.Rig, jobType string) int64 {
	count, err := rig.Client().Reads.CountJobs(rig.T.Context(), domain.JobFilter{Type: jobType, States: []domain.State{domain.Succeeded}})
	assert.NoError(rig.T, err)
	return count
}

func TestReadinessHintsAndSubscriptionsComeBackFromTwoRestartsOfPostgreSQL(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	server := pgtest.Private(t, nil)
	rig := rigOn(t, server.URL())
	api := apitest.Start(t, apitest.Options{Database: server.URL()})
	ready := run(t, api.System, app.NodeOptions{Name: "a"})
	operator := api.As(auth.Operator)
	stream := operator.Subscribe(`subscription {events(queue: "q", eventTypes: "JobSucceeded") {jobId}}`)

	work := func() {
		clustertest.Await(t, "the node to be ready", ready)
		// Without these two, jobs would still run, but only as often as somebody polls.
		clustertest.Await(t, "the node to listen for hints", func() bool {
			return slices.Equal([]string{"LISTEN jobledger", "LISTEN jobledger_outbox"},
				value[[]string](rig, `SELECT array_agg(query ORDER BY query) FROM pg_stat_activity WHERE query LIKE 'LISTEN%'`))
		})
		id := operator.Submit("echo?queue=q", "x")
		assert.Equal(t, []string{id}, stream.Take(1, "data.events.jobId"))
	}
	work()
	for range 2 {
		server.Crash()
		clustertest.Await(t, "the node not to be ready", func() bool { return !ready() })
		server.Restart()
		rig.DB.Reset()
		work()
	}
}

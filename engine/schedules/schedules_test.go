package schedules_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const (
	everySecond = "* * * * * *"
	ownQueue    = "jobledger.schedule.beat"
)

func succeed(context.Context, *processors.Job) error { return nil }
func fail(context.Context, *processors.Job) error    { return errors.New("no paper") }

func beat(rig *systemtest.Rig, cron, queue string, process processors.Func, change ...func(*processors.Type)) {
	rig.Handle("report", process, change...)
	rig.Options.Schedules = []schedules.Schedule{{Name: "beat", Cron: cron, Type: "report", Queue: queue, Payload: []byte("plant 7")}}
}

// ticked gives the ticks of the jobs in the schedule's queue, from the log itself.
func ticked(t require.TestingT, rig *systemtest.Rig) (all []time.Time) {
	for commit, err := range ledger.Stream(rig.T.Context(), rig.Client().Log, domain.QueueStream(ownQueue), 0) {
		require.NoError(t, err)
		if created, ok := commit.Events[0].Fact.(*domain.JobCreated); ok {
			tick, err := time.Parse(time.RFC3339, created.Attributes["tick"])
			require.NoError(t, err)
			require.False(t, commit.At.Before(tick), "a job came before its tick")
			all = append(all, tick)
		}
	}
	return all
}

func awaitTicks(rig *systemtest.Rig, more int) {
	want := len(ticked(rig.T, rig)) + more
	rig.Eventually(func(t *assert.CollectT) { assert.GreaterOrEqual(t, len(ticked(t, rig)), want) })
}

func requireOneJobASecond(t *testing.T, rig *systemtest.Rig) {
	all := ticked(t, rig)
	for i := range all[1:] {
		require.Equal(t, time.Second, all[i+1].Sub(all[i]), "%v", all)
	}
}

func status(t require.TestingT, rig *systemtest.Rig) schedules.Status {
	all, err := rig.Client().Scheduler.List(rig.T.Context())
	require.NoError(t, err)
	return all[slices.IndexFunc(all, func(s schedules.Status) bool { return s.Name == "beat" })]
}

func runNow(t *testing.T, rig *systemtest.Rig) uuid.UUID {
	receipt, err := rig.Client().Scheduler.RunNow(t.Context(), "beat", systemtest.Operator)
	require.NoError(t, err)
	return receipt.Jobs[0].ID
}

// schedule runs a scheduler, as a leader would, with parts that the test may wrap.
func schedule(t *testing.T, rig *systemtest.Rig, change func(*schedules.Options)) {
	system := rig.Client()
	opts := schedules.Options{Schedules: rig.Options.Schedules, Dependencies: system.Dependencies, Cursors: &schedules.Store{Pool: rig.DB}, Jobs: system.Reads, Logger: system.Logger}
	change(&opts)
	scheduler, err := schedules.New(opts)
	require.NoError(t, err)
	var running sync.WaitGroup
	running.Go(func() {
		if err := scheduler.Run(t.Context()); t.Context().Err() == nil {
			assert.NoError(t, err)
		}
	})
	t.Cleanup(running.Wait)
}

func TestEveryTickMakesOneJobAcrossAFailover(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		beat(rig, everySecond, "", succeed)
		nodes := rig.StartCluster("a", "b")
		awaitTicks(rig, 1)
		nodes[0].Cut()
		awaitTicks(rig, 3)
		nodes[0].Reconnect()
		awaitTicks(rig, 1)
		requireOneJobASecond(t, rig)
	})
}

// freezing stops a leader once, just before or just after it decides a tick.
type freezing struct {
	schedules.Cursors
	before       bool
	once         *sync.Once
	frozen, thaw chan struct{}
}

func (f freezing) Decide(ctx context.Context, name string, from schedules.Cursor, tick time.Time, job uuid.UUID) (bool, error) {
	freeze := func() {
		close(f.frozen)
		select {
		case <-f.thaw:
		case <-ctx.Done():
		}
	}
	if f.before {
		f.once.Do(freeze)
	}
	defer f.once.Do(freeze)
	return f.Cursors.Decide(ctx, name, from, tick, job)
}

func TestALeaderThatWakesBesideItsSuccessorDoublesNoTick(t *testing.T) {
	t.Parallel()
	for name, before := range map[string]bool{"frozen before deciding": true, "frozen before submitting": false} {
		t.Run(name, func(t *testing.T) {
			systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
				beat(rig, everySecond, "", succeed)
				old := freezing{before: before, once: new(sync.Once), frozen: make(chan struct{}), thaw: make(chan struct{})}
				schedule(t, rig, func(opts *schedules.Options) { old.Cursors, opts.Cursors = opts.Cursors, &old })
				<-old.frozen
				schedule(t, rig, func(*schedules.Options) {})
				awaitTicks(rig, 2)
				close(old.thaw)
				awaitTicks(rig, 2)
				requireOneJobASecond(t, rig)
			})
		})
	}
}

// leapDay is a schedule that does not tick while a test runs.
const leapDay = "0 0 29 2 *"

func TestMissedTicksBecomeOneJob(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	beat(rig, leapDay, "", succeed)
	schedule(t, rig, func(*schedules.Options) {})
	rig.Eventually(func(c *assert.CollectT) {
		tag, err := rig.DB.Exec(t.Context(), `UPDATE jobledger.schedule_cursors SET through = through - interval '9 years' WHERE name = 'beat' AND runs = '{}'`)
		require.NoError(c, err)
		assert.EqualValues(c, 1, tag.RowsAffected())
	})
	latest := time.Now().UTC().Truncate(24 * time.Hour)
	for latest.Month() != time.February || latest.Day() != 29 {
		latest = latest.AddDate(0, 0, -1)
	}
	rig.Eventually(func(c *assert.CollectT) { assert.Equal(c, []time.Time{latest}, ticked(c, rig)) })
}

// aged shows every run as waiting for an hour.
type aged struct{ schedules.Jobs }

func (aged) JobsByID(_ context.Context, ids []uuid.UUID) (jobs []*query.Job, _ error) {
	for _, id := range ids {
		jobs = append(jobs, &query.Job{Job: domain.Job{ID: id, State: domain.Queued, Queues: []string{ownQueue}}, CreatedAt: time.Now().Add(-time.Hour)})
	}
	return jobs, nil
}

func TestTicksAreSkippedAndCountedWhileARunWaits(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	beat(rig, everySecond, "", succeed)
	schedule(t, rig, func(opts *schedules.Options) { opts.Jobs = aged{opts.Jobs} })
	rig.Eventually(func(c *assert.CollectT) { assert.GreaterOrEqual(c, status(c, rig).Skipped, int64(2)) })
	assert.Len(t, ticked(t, rig), 1)
}

func TestAFailedRunGivesWayToTheNext(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		beat(rig, leapDay, "", fail)
		rig.StartCluster("a")
		first := runNow(t, rig)
		rig.Await(domain.Failed, first)
		assert.Nil(t, status(t, rig).BlockedBy)
		second := runNow(t, rig)
		rig.Await(domain.Failed, second)
		assert.Equal(t, "no paper", rig.Await(domain.Archived, first)[0].Error)
		assert.Equal(t, second, status(t, rig).Runs[0].ID)
	})
}

func TestARunThatOnlyAnOperatorMayGiveUpIsShown(t *testing.T) {
	t.Parallel()
	t.Run("failed in a shared queue", func(t *testing.T) {
		rig := systemtest.New(t)
		beat(rig, leapDay, "plant-7", fail)
		rig.StartCluster("a")
		first := runNow(t, rig)
		runNow(t, rig)
		rig.Await(domain.Failed, first)
		assert.Equal(t, first, status(t, rig).BlockedBy.ID)
	})
	t.Run("abandoned", func(t *testing.T) {
		rig := systemtest.New(t)
		hang := func(context.Context, *processors.Job) error {
			<-t.Context().Done()
			return nil
		}
		beat(rig, leapDay, "", hang, func(t *processors.Type) { t.Timeout = time.Millisecond })
		rig.StartCluster("a")
		first := runNow(t, rig)
		rig.Await(domain.Failed, first)
		require.NotNil(t, status(t, rig).BlockedBy, "no tick may start a run beside it")
		runNow(t, rig)
		rig.Await(domain.Archived, first)
	})
	t.Run("blacklisted", func(t *testing.T) {
		rig := systemtest.New(t)
		beat(rig, leapDay, "", succeed, func(t *processors.Type) { t.BlacklistAbove = 1 })
		rig.StartCluster("a")
		first := runNow(t, rig)
		rig.Await(domain.Blacklisted, first)
		assert.Equal(t, first, status(t, rig).BlockedBy.ID)
		runNow(t, rig)
		rig.Await(domain.Archived, first)
	})
}

func TestAScheduleThatCouldNotRunIsRefused(t *testing.T) {
	types := []processors.Type{{Name: "typed", Processor: processors.JSON(func(context.Context, *processors.Job, int) error { return nil })}}
	for want, s := range map[string]schedules.Schedule{
		`there is no job type "other"`: {Name: "s", Cron: "@daily", Type: "other"},
		"not the JSON of a int":        {Name: "s", Cron: "@daily", Type: "typed"},
		"the content type":             {Name: "s", Cron: "@daily", Type: "typed", ContentType: "a\nb"},
		"not a cron expression":        {Name: "s", Type: "typed"},
		"kept for Jobledger":           {Name: "s", Cron: "@daily", Type: "jobledger.delete"},
		"the name is empty":            {Cron: "@daily", Type: "typed"},
	} {
		assert.ErrorContains(t, app.CheckSchedule(s, types), want)
	}
}

func TestNobodyElseUsesHousekeepingsNames(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	rig.Handle("plain", succeed)
	rig.Handle("derived", succeed, func(t *processors.Type) {
		t.Queue = func(p processors.Payload) (string, error) { return string(p.Data), nil }
	})
	for _, submission := range []intake.Submission{
		systemtest.Job("jobledger.restart", ""), systemtest.Job("plain", "", "q", "jobledger.restart"),
		systemtest.Job("derived", "jobledger.restart"), {Type: "plain", Key: "jobledger.restart"},
	} {
		_, err := rig.Client().Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{submission})
		assert.ErrorContains(t, err, "kept for Jobledger")
	}
	rig.Handle("jobledger.mine", succeed)
	_, err := app.Open(t.Context(), rig.Options)
	assert.ErrorContains(t, err, "kept for Jobledger")
}

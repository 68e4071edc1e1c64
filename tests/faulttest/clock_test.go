//go:build unix

package faulttest_test

import (
	"context"
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// skewSQL moves the database's clock, since a test cannot move a node's: new sessions find these functions before the built-in ones.
const skewSQL = `
	DO $$
	DECLARE clock text;
	BEGIN
		FOREACH clock IN ARRAY '{now, clock_timestamp, statement_timestamp, transaction_timestamp}'::text[] LOOP
			EXECUTE format('CREATE FUNCTION public.%%1$I() RETURNS timestamptz RETURN pg_catalog.%%1$I() + interval ''%d seconds''', clock);
		END LOOP;
		EXECUTE format('ALTER DATABASE %%I SET search_path = public, pg_catalog', current_database());
	END $$`

func TestClocksThatAreAnHourOffCauseNoFailoverEarlyRetryOrMissedRun(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	for name, skew := range map[string]time.Duration{"the nodes are slow": time.Hour, "the nodes are fast": -time.Hour} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testSkew(t, skew)
		})
	}
}

func testSkew(t *testing.T, skew time.Duration) {
	const wait = time.Second
	rig := newRig(t, pgtest.URL(t))
	execute(rig, fmt.Sprintf(skewSQL, int(skew.Seconds())))
	rig.DB.Reset()
	rig.Handle("tick", func(context.Context, *processors.Job) error { return nil })
	rig.Handle("flaky", func(_ context.Context, job *processors.Job) error {
		err := errors.New("not yet")
		switch {
		case job.Attempt > 1:
			return nil
		case job.Queue == "asked":
			return processors.RetryAt(err, time.Now().Add(wait))
		}
		return err
	}, func(t *processors.Type) { t.Backoff = 2 * wait })
	rig.Options.Schedules = []schedules.Schedule{{Name: "often", Cron: "* * * * * *", Type: "tick"}}
	for _, name := range []string{"a", "b"} {
		rig.Start(app.NodeOptions{Name: name, Lease: 10 * time.Second})
	}
	rig.Eventually(func(c *assert.CollectT) { assert.Len(c, rig.Cluster().Members, 2) })
	before, err := rig.Client().Leases.View(t.Context())
	require.NoError(t, err)
	require.WithinDuration(t, time.Now().Add(skew), before.Now, time.Minute, "the database's clock")

	delayed := systemtest.Job("step", "delayed 1")
	delayed.RunAt = before.Now.Add(wait)
	jobs := rig.Await(domain.Succeeded, rig.Submit(delayed, systemtest.Job("flaky", "", "backoff"), systemtest.Job("flaky", "", "asked"))...)
	assert.False(t, jobs[0].AttemptAt.Before(delayed.RunAt), "the delayed job ran early")
	for _, job := range jobs[1:] {
		assert.Equal(t, 2, job.Attempt)
		// Jitter may halve a backoff, and a node's idea of the time lags by a round trip.
		assert.Greater(t, job.AttemptAt.Sub(job.CreatedAt), wait/2, "the retry in %v came early", job.Queues)
	}

	rig.Eventually(func(c *assert.CollectT) { assert.GreaterOrEqual(c, succeeded(rig, "tick"), int64(3)) })
	ticks := succeeded(rig, "tick")
	age := value[float64](rig, `SELECT extract(epoch FROM now() - min(at))::float8 FROM jobledger.commits`)
	assert.LessOrEqual(t, float64(ticks), age+2, "ticks came before their time")

	after, err := rig.Client().Leases.View(t.Context())
	require.NoError(t, err)
	assert.Equal(t, before.Term, after.Term, "there was an election")
	for _, held := range before.Leases {
		assert.True(t, after.Alive(held.Run), "%s was found dead", held.Node)
	}
}

//go:build unix

package faulttest_test

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// hold runs a statement in a transaction that keeps its snapshot and locks until release, or the end of the test.
func hold(rig *systemtest.Rig, sql string) (release func()) {
	tx, err := rig.DB.BeginTx(rig.T.Context(), pgx.TxOptions{IsoLevel: pgx.RepeatableRead})
	require.NoError(rig.T, err)
	release = func() { _ = tx.Rollback(context.Background()) } // a second call finds it closed
	rig.T.Cleanup(release)
	_, err = tx.Exec(rig.T.Context(), sql)
	require.NoError(rig.T, err)
	return release
}

// submitAtOnce has submitters share a number of jobs, one per call.
func submitAtOnce(rig *systemtest.Rig, submitters, jobs int) (wait func()) {
	var all sync.WaitGroup
	system := rig.Client()
	for i := range submitters {
		all.Go(func() {
			for range jobs / submitters {
				_, err := system.Intake.Submit(rig.T.Context(), systemtest.Operator, steps(fmt.Sprint("q", i), 1, 1))
				assert.NoError(rig.T, err)
			}
		})
	}
	return all.Wait
}

type countedLog struct {
	ledger.Log
	calls *atomic.Int32
}

func (l countedLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	l.calls.Add(1)
	return l.Log.Append(ctx, entries)
}

func TestAHundredSubmittersShareTheirTransactionsAndSoTheirNotifications(t *testing.T) {
	t.Parallel()
	const submitters = 100
	rig := newRig(t, pgtest.URL(t))
	var calls atomic.Int32
	rig.Client().Dependencies.Log = countedLog{rig.Client().Log, &calls}
	release := hold(rig, `SELECT pg_advisory_xact_lock(hashtext('jobledger'), hashtext('log'))`)
	wait := submitAtOnce(rig, submitters, submitters)
	clustertest.Await(t, "all to wait behind a slow write", func() bool { return calls.Load() == submitters })
	release()
	wait()
	assert.Equal(t, submitters, value[int](rig, `SELECT count(*) FROM jobledger.commits`))
	assert.LessOrEqual(t, value[int](rig, `SELECT count(DISTINCT xmin::text) FROM jobledger.commits`), submitters/10)
}

// An old snapshot slows whoever reads rows that are updated or deleted, since their old versions have to stay.
func TestDispatchReadsNoTableThatAnOldSnapshotBloats(t *testing.T) {
	longtest.Mark(t)
	t.Parallel()
	const jobs = 200
	rig := newRig(t, pgtest.URL(t))
	rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	rig.Await(domain.Succeeded, rig.Submit(steps("q", 1, 1)...)...)
	hold(rig, `SELECT 1`)
	release := hold(rig, `LOCK jobledger.job_origins, jobledger.job_states, jobledger.job_counts, jobledger.queues`)
	ids := rig.Submit(steps("q", 2, jobs)...)
	clustertest.Await(t, "jobs to run without the read models", func() bool { return value[int](rig, `SELECT count(*) FROM effects`) == jobs })
	release()
	rig.Await(domain.Succeeded, ids...)
	// A version that was replaced or deleted would leave a gap among its page's line numbers.
	assert.Zero(t, value[int](rig, `
		SELECT count(*) FROM (
			SELECT FROM jobledger.commits GROUP BY (ctid::text::point)[0] HAVING count(*) <> max((ctid::text::point)[1])
		) pages`), "pages of the log that hold dead rows")
}

func benchJobs(fallback int) int {
	if jobs, err := strconv.Atoi(os.Getenv("JOBLEDGER_BENCH_JOBS")); err == nil {
		return jobs
	}
	return fallback
}

// durableRig is on a server that flushes, since NOTIFY's lock is held across the flush.
func durableRig(b *testing.B) *systemtest.Rig {
	return newRig(b, pgtest.Private(b, map[string]string{"fsync": "on", "full_page_writes": "on"}).URL())
}

func BenchmarkAHundredSubmitters(b *testing.B) {
	rig, jobs := durableRig(b), benchJobs(5000)/100*100
	rig.Client()
	rate := func(submitters int) float64 {
		began := time.Now()
		submitAtOnce(rig, submitters, jobs)()
		return float64(jobs) / time.Since(began).Seconds()
	}
	for b.Loop() {
		few, many := rate(10), rate(100)
		b.ReportMetric(few, "jobs/s-by-10")
		b.ReportMetric(many, "jobs/s-by-100")
		b.ReportMetric(many/few, "ratio")
	}
}

func BenchmarkDispatchUnderAnOldSnapshot(b *testing.B) {
	rig, started := durableRig(b), make(chan time.Time, 1)
	rig.Handle("probe", func(context.Context, *processors.Job) error {
		started <- time.Now()
		return nil
	})
	rig.Handle("churn", func(ctx context.Context, job *processors.Job) error {
		_, err := job.Tx(ctx) // which updates the queue's marker
		return err
	})
	node := rig.Start(app.NodeOptions{Name: "a", Lease: systemtest.Timeout})
	median := func() float64 {
		waits := make([]time.Duration, 201)
		for i := range waits {
			began := time.Now()
			_, err := node.System.Intake.Submit(b.Context(), systemtest.Operator, []intake.Submission{systemtest.Job("probe", "", "q0")})
			require.NoError(b, err)
			waits[i] = (<-started).Sub(began)
		}
		slices.Sort(waits)
		return waits[len(waits)/2].Seconds() * 1000
	}
	churn := make([]intake.Submission, 1000)
	for i := range churn {
		churn[i] = systemtest.Job("churn", "", fmt.Sprint("q", i%100))
	}
	median() // warms the connections
	for b.Loop() {
		before := median()
		release := hold(rig, `SELECT 1`)
		for range benchJobs(5000) / len(churn) {
			rig.Await(domain.Succeeded, rig.Submit(churn...)[len(churn)-100:]...)
		}
		after := median()
		release()
		b.ReportMetric(before, "ms-before")
		b.ReportMetric(after, "ms-after")
		b.ReportMetric(after/before, "ratio")
	}
}

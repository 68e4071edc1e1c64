package retention_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func setting(b *testing.B, name string, otherwise int) int {
	n, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(otherwise)))
	require.NoError(b, err)
	return n
}

// measure reports a phase's time, and the most memory that the whole process, with its node, held during it.
// It prints them at once too, since a run over a million jobs takes many minutes.
func measure(b *testing.B, phase string, jobs int, work func()) {
	debug.FreeOSMemory()
	var peak uint64
	var watching sync.WaitGroup
	ctx, done := context.WithCancel(b.Context())
	watching.Go(func() {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			var stats runtime.MemStats
			runtime.ReadMemStats(&stats)
			peak = max(peak, stats.Sys-stats.HeapReleased)
		}
	})
	began := time.Now()
	pprof.Do(ctx, pprof.Labels("phase", phase), func(context.Context) { work() })
	took := time.Since(began)
	done()
	watching.Wait()
	b.ReportMetric(took.Seconds(), phase+"-s")
	b.ReportMetric(float64(peak)/1e6, phase+"-MB")
	fmt.Printf("%-12s %8.1f s %6d µs/job %5d MB\n", phase, took.Seconds(), took.Microseconds()/int64(jobs), peak/1e6)
}

func (r *rig) fill(jobs, queues int) {
	var submissions []intake.Submission
	for i := range jobs {
		submissions = append(submissions, job("bench", strings.Repeat(fmt.Sprintf("%15d ", i), 64), strconv.Itoa(i%queues)))
		if len(submissions) == 5000 || i == jobs-1 {
			r.Submit(submissions...)
			submissions = nil
		}
	}
	require.EventuallyWithT(r.T, func(t *assert.CollectT) {
		counts, err := r.Client().Reads.VisibleTo(auth.Anonymous()).Stats(r.ctx, "bench")
		require.NoError(t, err)
		require.Contains(t, counts, query.StateCount{State: domain.Succeeded, Count: int64(jobs)})
	}, time.Hour, 200*time.Millisecond)
}

// verify does what 'audit verify --checkpoint' does, on connections and with caches of its own.
func (r *rig) verify(checkpoint *audit.Checkpoint, jobs int) *audit.Report {
	report, err := app.Verify(r.ctx, r.Options, audit.Trust{Checkpoint: checkpoint})
	require.NoError(r.T, err)
	require.Empty(r.T, report.Differences)
	require.EqualValues(r.T, jobs, report.Jobs)
	require.GreaterOrEqual(r.T, report.Contents, int64(jobs), "every payload is read")
	return report
}

// BenchmarkRetention takes JOBLEDGER_BENCH_JOBS jobs of 1 KiB in JOBLEDGER_BENCH_QUEUES queues. Run it with -benchtime 1x.
func BenchmarkRetention(b *testing.B) {
	jobs, queues := setting(b, "JOBLEDGER_BENCH_JOBS", 20_000), setting(b, "JOBLEDGER_BENCH_QUEUES", 10_000)
	base := systemtest.New(b)
	base.Options.AuditKey.File = filepath.Join(b.TempDir(), "audit.key")
	base.Handle("bench", func(context.Context, *processors.Job) error { return nil }, func(t *processors.Type) { t.Retention = time.Hour })
	r := setUp(base, true)
	r.node = r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second, Concurrency: 2000})
	measure(b, "fill", jobs, func() { r.fill(jobs, queues) })
	checkpoint, err := r.Client().Sealer.Checkpoint(r.ctx)
	require.NoError(b, err)

	measure(b, "verify-live", jobs, func() { require.Zero(b, r.verify(checkpoint, jobs).ColdFiles) })
	var archived housekeeping.Archived
	measure(b, "archive", jobs, func() { archived = r.archive() })
	require.Equal(b, jobs, archived.Jobs)
	measure(b, "delete", jobs, func() { require.Equal(b, jobs, r.delete().Jobs) })
	require.Zero(b, r.count(`commits WHERE stream LIKE 'queue-%'`))
	measure(b, "verify-cold", jobs, func() { require.EqualValues(b, archived.Files, r.verify(checkpoint, jobs).ColdFiles) })
	measure(b, "walk", jobs, func() {
		require.NoError(b, r.Client().History.Walk(r.ctx, 0, math.MaxInt64, func([]history.Entry) error { return nil }))
	})
	measure(b, "recover", jobs, func() { require.Zero(b, r.recover()) })
}

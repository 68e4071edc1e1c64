package retention_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/history"
	"github.com/jobledger/jobledger/internal/readmodel"
	"github.com/jobledger/jobledger/internal/systemtest"
	"github.com/jobledger/jobledger/processors"
)

func setting(b *testing.B, name string, otherwise int) int {
	n, err := strconv.Atoi(cmp.Or(os.Getenv(name), strconv.Itoa(otherwise)))
	require.NoError(b, err)
	return n
}

// measure reports a phase's time, and the most memory that the whole process, with its node, held during it.
func measure(b *testing.B, phase string, work func()) {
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
	work()
	b.ReportMetric(time.Since(began).Seconds(), phase+"-s")
	done()
	watching.Wait()
	b.ReportMetric(float64(peak)/1e6, phase+"-MB")
}

// BenchmarkRetention takes JOBLEDGER_BENCH_JOBS jobs of 1 KiB in JOBLEDGER_BENCH_QUEUES queues. Run it with -benchtime 1x.
func BenchmarkRetention(b *testing.B) {
	jobs, queues := setting(b, "JOBLEDGER_BENCH_JOBS", 20_000), setting(b, "JOBLEDGER_BENCH_QUEUES", 10_000)
	base := systemtest.New(b)
	base.Handle("bench", func(context.Context, *processors.Job) error { return nil }, func(t *processors.Type) { t.Retention = time.Hour })
	r := start(base, true)
	var submissions []commands.Submission
	for i := range jobs {
		submissions = append(submissions, job("bench", strings.Repeat(fmt.Sprintf("%15d ", i), 64), strconv.Itoa(i%queues)))
		if len(submissions) == 5000 || i == jobs-1 {
			r.Submit(submissions...)
			submissions = nil
		}
	}
	require.EventuallyWithT(b, func(t *assert.CollectT) {
		counts, err := r.Client().Reads.Stats(r.ctx, "bench")
		require.NoError(t, err)
		require.Contains(t, counts, readmodel.StateCount{State: domain.Succeeded, Count: int64(jobs)})
	}, time.Hour, 200*time.Millisecond)

	measure(b, "archive", func() { require.Equal(b, jobs, r.archive().Jobs) })
	measure(b, "delete", func() { require.Equal(b, jobs, r.delete().Jobs) })
	measure(b, "walk", func() {
		require.NoError(b, r.Client().History.Walk(r.ctx, 0, math.MaxInt64, func([]history.Entry) error { return nil }))
	})
	measure(b, "recover", func() { require.Zero(b, r.recover()) })
}

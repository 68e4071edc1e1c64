package engine_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func bulkLoad(queues int) []intake.Submission {
	bulk := make([]intake.Submission, queues)
	for i := range bulk {
		bulk[i] = systemtest.Job("work", "bulk", fmt.Sprint("bulk-", i))
	}
	return bulk
}

func urgentJob(queue string) intake.Submission {
	urgent := systemtest.Job("work", "urgent", queue)
	urgent.Priority = domain.HighPriority
	return urgent
}

func TestAfterATakeoverAnUrgentQueueStartsBeforeTheBulkLoad(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		var starts, urgentStart atomic.Int64
		rig.Handle("work", func(_ context.Context, job *processors.Job) error {
			if n := starts.Add(1); string(job.Payload.Data) == "urgent" {
				urgentStart.Store(n)
			}
			return nil
		})
		resume := rig.Pause(domain.Executor, "")
		first := rig.Start(app.NodeOptions{Name: "first"})
		rig.Submit(bulkLoad(500)...)
		ids := rig.Submit(systemtest.Job("work", "ahead", "mixed"), urgentJob("mixed"))
		rig.Eventually(func(c *assert.CollectT) {
			jobs, err := first.System.Reads.JobsByID(t.Context(), ids)
			require.NoError(c, err)
			require.NotNil(c, jobs[1])
		})
		first.Stop()
		resume()
		rig.Start(app.NodeOptions{Name: "second", Concurrency: 1})
		assert.Equal(t, domain.HighPriority, rig.Await(domain.Succeeded, ids[1])[0].Priority)
		assert.EqualValues(t, 2, urgentStart.Load())
	})
}

// BenchmarkAnUrgentJobBehindABulkLoad gives the time from a submission to its processor's call, for urgent jobs behind
// bulk jobs of 20 ms each. The first comes while the node is still reading the bulk load, and so is reported by itself.
func BenchmarkAnUrgentJobBehindABulkLoad(b *testing.B) {
	queues, err := strconv.Atoi(os.Getenv("JOBLEDGER_BENCH_JOBS"))
	if err != nil {
		queues = 100_000
	}
	var first, longest time.Duration
	const urgentJobs = 10
	for range b.N {
		rig := systemtest.New(b)
		var bulkStarts atomic.Int64
		started := make(chan time.Time, urgentJobs)
		rig.Handle("work", func(_ context.Context, job *processors.Job) error {
			if string(job.Payload.Data) == "urgent" {
				started <- time.Now()
				return nil
			}
			bulkStarts.Add(1)
			time.Sleep(20 * time.Millisecond)
			return nil
		})
		node := rig.Start(app.NodeOptions{Name: "only"})
		rig.Await(domain.Succeeded, rig.Submit(systemtest.Job("work", "bulk", "warm-up"))...)
		rig.Submit(bulkLoad(queues)...)
		for i := range urgentJobs {
			sent := time.Now()
			rig.Submit(urgentJob(fmt.Sprint("urgent-", i)))
			waited := (<-started).Sub(sent)
			if i == 0 {
				first = max(first, waited)
			} else {
				longest = max(longest, waited)
			}
		}
		require.Less(b, bulkStarts.Load(), int64(queues), "the bulk load was over too soon; raise JOBLEDGER_BENCH_JOBS")
		node.Stop()
	}
	b.ReportMetric(float64(longest.Milliseconds()), "longest-later-ms")
	b.ReportMetric(float64(first.Milliseconds()), "first-ms")
}

package export_test

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// BenchmarkExport reports the most memory that the process holds while it writes
// JOBLEDGER_BENCH_ROWS rows and stores the file as a result.
func BenchmarkExport(b *testing.B) {
	rows, err := strconv.Atoi(cmp.Or(os.Getenv("JOBLEDGER_BENCH_ROWS"), "20000"))
	require.NoError(b, err)
	rig := systemtest.New(b)
	rig.Options.Types = []processors.Type{matmas.Type(), {Name: "order"}}
	system := rig.Client()
	_, err = rig.DB.Exec(b.Context(), seedMaterials, rows)
	require.NoError(b, err)
	node := rig.Start(app.NodeOptions{Name: "a", Roles: []lease.Role{lease.Orchestrator}, Lease: time.Minute})
	for n := 0; n < rows; {
		var jobs []intake.Submission
		for ; n < rows && len(jobs) < 5000; n++ {
			jobs = append(jobs, systemtest.Job("order", "x", fmt.Sprintf("%08d", n%10_000)))
		}
		rig.Submit(jobs...)
	}
	self := rig.Submit(systemtest.Job("order", "stands for the export"))[0]
	head, err := system.Log.Head(b.Context())
	require.NoError(b, err)
	require.NoError(b, system.Reads.Wait(b.Context(), head))
	node.Stop()
	_, err = rig.DB.Exec(b.Context(), `ANALYZE`)
	require.NoError(b, err)

	processor := export.Type(func() export.Source { return export.Source{Reads: system.Reads, Pool: system.DB.Pool()} }).Processor
	for _, c := range [][2]string{{"jobs", "xlsx"}, {"jobs", "csv"}, {"materials", "xlsx"}} {
		b.Run(c[0]+"."+c[1], func(b *testing.B) {
			peak := watchMemory(b.Context())
			for b.Loop() {
				var record attempt.Record
				payload := processors.Payload{Data: fmt.Appendf(nil, `{"subject":%q,"format":%q}`, c[0], c[1])}
				require.NoError(b, processor.Process(b.Context(), attempt.Bind(&processors.Job{ID: self, Payload: payload}, &record)))
				require.EqualValues(b, rows, record.Progress().Done)
				contentType, file := record.Result()
				content, err := ledger.StoreOutput(b.Context(), system.Blobs, self, contentType, file)
				require.NoError(b, err)
				require.NoError(b, file.(io.Closer).Close())
				b.ReportMetric(float64(content.Size)/1e6, "file-MB")
			}
			b.ReportMetric(float64(peak())/1e6, "peak-MB")
			b.ReportMetric(float64(rows*b.N)/b.Elapsed().Seconds(), "rows/s")
		})
	}
}

// watchMemory samples what the runtime holds from the system, until peak is called.
func watchMemory(ctx context.Context) (peak func() uint64) {
	debug.FreeOSMemory()
	ctx, stop := context.WithCancel(ctx)
	var most uint64
	var watching sync.WaitGroup
	watching.Go(func() {
		samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
		for retry.Sleep(ctx, 2*time.Millisecond) == nil {
			metrics.Read(samples)
			most = max(most, samples[0].Value.Uint64()-samples[1].Value.Uint64())
		}
	})
	return func() uint64 {
		stop()
		watching.Wait()
		return most
	}
}

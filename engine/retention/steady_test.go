package retention_test

import (
	"context"
	"fmt"
	"log/slog"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

const (
	steadyPeriods   = 15
	steadyPacket    = 10 // IDocs
	steadyMaterials = 2500
)

// tableGroups are the columns of sizes. The first two must stop growing; the others hold what stays of a job.
var tableGroups = []string{"ledger", "working", "models", "cold-index", "seals", "keys", "materials"}

const groupSizesSQL = `
	SELECT CASE
	         WHEN relname IN ('commits', 'markers') OR starts_with(relname, 'blob') THEN 'ledger'
	         WHEN nspname <> 'jobledger' AND relname NOT IN ('jobs_unfinished', 'queues', 'job_counts') THEN 'models'
	         WHEN starts_with(relname, 'cold_') THEN 'cold-index'
	         WHEN starts_with(relname, 'seal') THEN 'seals'
	         WHEN relname = 'idempotency_keys' THEN 'keys'
	         WHEN starts_with(relname, 'material') THEN 'materials'
	         ELSE 'working'
	       END, sum(pg_total_relation_size(c.oid))::bigint
	FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
	WHERE relkind = 'r' AND starts_with(nspname, 'jobledger') GROUP BY 1`

// steady is a node under a constant load.
type steady struct {
	*rig
	deletions []uuid.UUID // the runs of delete that no period has counted yet

	mu  sync.Mutex
	due map[uuid.UUID]time.Time // when the jobs that no period has counted were to be sent
}

// period is what happened in a fifteenth of the run.
type period struct {
	latencies []time.Duration // sorted, of the jobs that finished
	purged    int
	bytes     map[string]int64 // at its end, by group of tables
}

func (p period) percentile(n int) time.Duration {
	if len(p.latencies) == 0 {
		return 0
	}
	return p.latencies[len(p.latencies)*n/100]
}

// produce sends packets by a fixed timetable. A job's latency counts from its time in that, so a slow submission counts too.
func (s *steady) produce(began, end time.Time, rate int) {
	for first := 0; s.ctx.Err() == nil; first += steadyPacket {
		due := began.Add(time.Duration(first) * time.Second / time.Duration(rate))
		if !due.Before(end) || time.Now().After(end) {
			return
		}
		packet := packetOfMaterials(first, first+steadyPacket, steadyMaterials)
		time.Sleep(time.Until(due))
		receipt, err := s.Client().Intake.Submit(s.ctx, systemtest.Operator, []intake.Submission{packet})
		if !assert.NoError(s.T, err) {
			return
		}
		s.mu.Lock()
		for _, job := range receipt.Jobs {
			s.due[job.ID] = due
		}
		s.mu.Unlock()
	}
}

// takeLatencies returns those of the jobs that have finished by a time, and forgets these jobs.
func (s *steady) takeLatencies(by time.Time) (latencies []time.Duration) {
	s.mu.Lock()
	ids := slices.Collect(maps.Keys(s.due))
	s.mu.Unlock()
	s.settle()
	jobs, err := s.Client().Reads.JobsByID(s.ctx, ids)
	require.NoError(s.T, err)
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, job := range jobs {
		require.NotEqual(s.T, domain.Failed, job.State, job.Error)
		if job.State == domain.Succeeded && !job.FinishedAt.After(by) {
			latencies = append(latencies, job.FinishedAt.Sub(s.due[job.ID]))
			delete(s.due, job.ID)
		}
	}
	slices.Sort(latencies)
	return latencies
}

// takePurged returns how many jobs the finished runs of delete have removed, and forgets these runs.
func (s *steady) takePurged() (purged int) {
	require.Zero(s.T, s.count(`jobs WHERE state = 'FAILED'`), "a task has failed")
	runs, err := s.Client().Reads.JobsByID(s.ctx, s.deletions)
	require.NoError(s.T, err)
	s.deletions = nil
	for _, run := range runs {
		if run.State == domain.Succeeded {
			purged += reportOf[housekeeping.Deleted](s.rig, run).Jobs
		} else {
			s.deletions = append(s.deletions, run.ID)
		}
	}
	return purged
}

// watch runs housekeeping twice in a period, and returns at its end.
func (s *steady) watch(from time.Time, length time.Duration) period {
	for _, after := range []time.Duration{length / 4, 3 * length / 4} {
		time.Sleep(time.Until(from.Add(after)))
		s.RunTask("archive")
		s.deletions = append(s.deletions, s.RunTask("delete"))
	}
	end := from.Add(length)
	time.Sleep(time.Until(end))
	latencies := s.takeLatencies(end)
	return period{latencies: latencies, purged: s.takePurged(), bytes: s.sizesBy(groupSizesSQL)}
}

// holdSnapshot keeps vacuum from removing any row that is deleted from now on.
func (s *steady) holdSnapshot() pgx.Tx {
	tx, err := s.DB.BeginTx(s.ctx, pgx.TxOptions{IsoLevel: pgx.RepeatableRead})
	require.NoError(s.T, err)
	s.T.Cleanup(func() { _ = tx.Rollback(context.Background()) }) // it has ended, unless the run failed
	_, err = tx.Exec(s.ctx, `SELECT 1`)
	require.NoError(s.T, err)
	return tx
}

// startSteady has autovacuum look once in a period. For periods of a minute that is PostgreSQL's default.
func startSteady(b *testing.B, length time.Duration) *steady {
	url := pgtest.Private(b, map[string]string{
		"fsync": "on", "full_page_writes": "on", "shared_buffers": "256MB", "autovacuum_naptime": fmt.Sprintf("%ds", length/time.Second),
	}).URL()
	base := systemtest.On(b, url)
	base.Options.Logger = slog.New(slog.NewTextHandler(b.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	base.Options.AuditKey.File = filepath.Join(b.TempDir(), "audit.key")
	materials := matmas.Type()
	materials.Retention = length / 2
	base.Options.Types = append(base.Options.Types, materials)
	r := setUp(base, true)
	r.node = r.Start(app.NodeOptions{Name: "a", Lease: 20 * time.Second})
	r.run(job("lasting", "", "first"))
	return &steady{rig: r, due: map[uuid.UUID]time.Time{}}
}

func printPeriod(number int, snapshot bool, p period) {
	fmt.Printf("%6d %8t %8d %8.1f %8.1f %7d", number, snapshot, len(p.latencies), p.percentile(50).Seconds()*1e3, p.percentile(99).Seconds()*1e3, p.purged)
	for _, group := range tableGroups {
		fmt.Printf(" %13.1f", float64(p.bytes[group])/1e6)
	}
	fmt.Println()
}

// BenchmarkSteadyLoad sends JOBLEDGER_BENCH_RATE MATMAS a second for JOBLEDGER_BENCH_SECONDS to a durable server with autovacuum.
// It prints a row for each fifteenth of that time, by default a minute. The retention is half such a period, and archive and
// delete run as often. An old snapshot is held through the middle third. Run it with -benchtime 1x.
func BenchmarkSteadyLoad(b *testing.B) {
	rate, seconds := setting(b, "JOBLEDGER_BENCH_RATE", 100), setting(b, "JOBLEDGER_BENCH_SECONDS", 900)
	require.GreaterOrEqual(b, rate, steadyPacket, "JOBLEDGER_BENCH_RATE")
	require.GreaterOrEqual(b, seconds, 2*steadyPeriods, "JOBLEDGER_BENCH_SECONDS")
	length := time.Duration(seconds) * time.Second / steadyPeriods
	s := startSteady(b, length)
	began := time.Now()
	var producer sync.WaitGroup
	b.Cleanup(producer.Wait)
	producer.Go(func() { s.produce(began, began.Add(steadyPeriods*length), rate) })

	fmt.Print("period snapshot finished   p50-ms   p99-ms  purged")
	for _, group := range tableGroups {
		fmt.Printf(" %13s", group+"-MB")
	}
	fmt.Println()
	var periods []period
	watchThird := func(snapshot bool) {
		for range steadyPeriods / 3 {
			p := s.watch(began.Add(time.Duration(len(periods))*length), length)
			periods = append(periods, p)
			printPeriod(len(periods), snapshot, p)
		}
	}
	watchThird(false)
	snapshot := s.holdSnapshot()
	watchThird(true)
	require.NoError(b, snapshot.Rollback(s.ctx))
	watchThird(false)
	producer.Wait()

	first, last := periods[0], periods[steadyPeriods-1]
	reportRatios(b, "last", last, first)
	reportRatios(b, "snapshot", periods[2*steadyPeriods/3-1], first)
	reportRemainder(b, periods[steadyPeriods-4:])
}

func reportRatios(b *testing.B, name string, p, first period) {
	require.NotEmpty(b, p.latencies, "no job finished")
	b.ReportMetric(float64(len(p.latencies))/float64(len(first.latencies)), "rate-"+name+"/first")
	b.ReportMetric(float64(p.percentile(50))/float64(first.percentile(50)), "p50-"+name+"/first")
	b.ReportMetric(float64(p.percentile(99))/float64(first.percentile(99)), "p99-"+name+"/first")
}

// reportRemainder reports what each group of tables has grown by for each job, from the end of the first period to that of the last.
func reportRemainder(b *testing.B, periods []period) {
	jobs := 0
	for _, p := range periods[1:] {
		jobs += len(p.latencies)
	}
	before, after := periods[0].bytes, periods[len(periods)-1].bytes
	for _, group := range tableGroups {
		b.ReportMetric(float64(after[group]-before[group])/float64(jobs), group+"-B/job")
	}
}

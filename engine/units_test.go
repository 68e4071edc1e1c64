package engine_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/longtest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

var tangleSeed = flag.Uint64("tangle", 1, "the seed of the random units and dependencies")

// tangle gives jobs in one to three random queues, of which some depend on earlier ones.
func tangle(rnd *rand.Rand, n, queues int) []intake.Submission {
	jobs := make([]intake.Submission, n)
	for i := range jobs {
		jobs[i] = job("t", strconv.Itoa(rnd.IntN(20)))
		jobs[i].ID = uuid.Must(uuid.NewV7())
		for range 1 + rnd.IntN(3) {
			jobs[i].Queues = append(jobs[i].Queues, fmt.Sprint("q", rnd.IntN(queues)))
		}
		if i > 0 && rnd.IntN(4) == 0 {
			jobs[i].DependsOn = []uuid.UUID{jobs[rnd.IntN(i)].ID}
		}
	}
	return jobs
}

func TestRandomUnitsAndDependenciesNeitherDeadlockNorOvertake(t *testing.T) {
	longtest.Mark(t)
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rnd := rand.New(rand.NewPCG(*tangleSeed, 0))
		var calls atomic.Int64
		var nodes []*systemtest.Node
		ready := make(chan struct{})
		rig.Handle("t", func(_ context.Context, job *processors.Job) error {
			<-ready
			if n := calls.Add(1); n == 40 || n == 100 {
				nodes[n/100].Cut()
			}
			if payload := string(job.Payload.Data); payload == "0" || (payload == "1" && job.Attempt == 1) {
				return errors.New("no")
			}
			return nil
		})
		nodes = rig.StartCluster("a", "b", "c")
		close(ready)
		jobs := tangle(rnd, 200, 20)
		ids := rig.Submit(jobs...)

		// The operator gives up a few jobs at random, and then whatever blocks.
		selection := domain.Selection{}
		for range 15 {
			selection.IDs = append(selection.IDs, ids[rnd.IntN(len(ids))])
		}
		rig.Eventually(func(c *assert.CollectT) {
			_, err := rig.Client().Commands.Archive(t.Context(), commands.Order{Request: systemtest.Operator, Selection: selection})
			require.NoError(c, err)
			selection = domain.Selection{Filter: domain.JobFilter{States: []domain.State{domain.Failed, domain.Blacklisted}}}
			found, err := rig.Client().Reads.JobsByID(t.Context(), ids)
			require.NoError(c, err)
			for i, job := range found {
				require.True(c, job.State.Finished(), "job %d is %s in %v", i, job.State, job.Queues)
			}
		})
		requireNoOvertaking(t, rig, jobs)
	})
}

// requireNoOvertaking reads the whole log, and holds every start and archive against what had finished by then.
func requireNoOvertaking(t *testing.T, rig *systemtest.Rig, jobs []intake.Submission) {
	finished, done := map[uuid.UUID]bool{}, errors.New("done")
	err := rig.Client().Log.Follow(t.Context(), ledger.Cursor{}, func(batch ledger.Batch) error {
		for _, stored := range batch.Commits {
			commit, err := stored.Decode()
			require.NoError(t, err)
			for _, e := range commit.Events {
				kind := e.Fact.EventType()
				i := slices.IndexFunc(jobs, func(s intake.Submission) bool { return s.ID == e.Job })
				if i >= 0 && (kind == "JobStarted" || kind == "JobArchived") {
					require.False(t, finished[e.Job], "%s of job %d, which had finished", kind, i)
					for k, earlier := range jobs[:i] {
						before := slices.Contains(jobs[i].DependsOn, earlier.ID) ||
							slices.ContainsFunc(earlier.Queues, func(q string) bool { return slices.Contains(jobs[i].Queues, q) })
						require.False(t, before && !finished[earlier.ID], "%s of job %d overtook job %d", kind, i, k)
					}
				}
				finished[e.Job] = finished[e.Job] || kind == "JobSucceeded" || kind == "JobArchived"
			}
		}
		if !slices.ContainsFunc(jobs, func(s intake.Submission) bool { return !finished[s.ID] }) {
			return done
		}
		return nil
	})
	require.ErrorIs(t, err, done)
}

// BenchmarkUnits drains a tangle of JOBLEDGER_BENCH_UNITS units, 10,000 by default, and one ten times as large.
func BenchmarkUnits(b *testing.B) {
	size, err := strconv.Atoi(os.Getenv("JOBLEDGER_BENCH_UNITS"))
	if err != nil {
		size = 10_000
	}
	drain := func(n int) time.Duration {
		rig := systemtest.New(b)
		rig.Handle("t", succeed)
		rig.Submit(tangle(rand.New(rand.NewPCG(1, 0)), n, 1000)...)
		began := time.Now()
		defer rig.Start(app.NodeOptions{Name: "a", Concurrency: 1000, Lease: time.Minute}).Stop()
		require.Eventually(b, func() bool {
			count, err := rig.Client().Reads.CountJobs(b.Context(), domain.JobFilter{States: []domain.State{domain.Succeeded}, Type: "t"})
			return err == nil && count == int64(n)
		}, time.Hour, 20*time.Millisecond)
		return time.Since(began)
	}
	for b.Loop() {
		small, large := drain(size), drain(10*size)
		b.ReportMetric(small.Seconds(), "s-small")
		b.ReportMetric(large.Seconds(), "s-large")
		b.ReportMetric(large.Seconds()/small.Seconds(), "ratio")
	}
}

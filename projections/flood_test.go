package projections_test

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

// flood appends waves of commits until stop is called. Each job is created, started and ended in three of them.
func (r *rig) flood() (stop func()) {
	const queues = 100
	stopping := make(chan struct{})
	var flooding sync.WaitGroup
	flooding.Go(func() {
		var created, running []*domain.Job
		for wave := 0; ; wave++ {
			var entries []ledger.Entry
			for i, job := range running {
				var end domain.Fact = &domain.JobSucceeded{Attempt: 1}
				if i == 0 {
					end = &domain.JobFailed{Attempt: 1, Error: "refused"}
				}
				entries = append(entries, entry(job.Stream(), about(job, end)...))
			}
			for _, job := range created {
				entries = append(entries, entry(job.Stream(), about(job, &domain.JobStarted{Attempt: 1, Node: "a", Run: "a1"})...))
			}
			running, created = created, nil
			for i := range queues {
				job, creates := creation(domain.JobCreated{Type: "mail", Queues: []string{fmt.Sprint(wave%3, "-", i+wave)}}, "")
				created, entries = append(created, job), append(entries, creates)
			}
			_, err := r.log.Append(r.ctx, entries)
			select {
			case <-stopping:
				return
			case <-time.After(5 * time.Millisecond):
			}
			if !assert.NoError(r.t, err) {
				return
			}
		}
	})
	stop = sync.OnceFunc(func() {
		close(stopping)
		flooding.Wait()
	})
	r.t.Cleanup(stop)
	return stop
}

func (r *rig) stateRows() map[string][]string {
	r.settle()
	tables := map[string][]string{}
	for _, table := range []string{"jobs_unfinished", "jobs_finished", "queues", "job_counts", "job_activity"} {
		rows, _ := r.pool.Query(r.ctx, "SELECT t::text FROM jobledger."+table+" t ORDER BY 1")
		texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(r.t, err)
		require.NotEmpty(r.t, texts, table)
		tables[table] = texts
	}
	return tables
}

func TestAFloodLeavesTheRowsThatARebuildMakes(t *testing.T) {
	r := newRig(t)
	runner, _ := r.start()
	stop := r.flood()
	r.await(query.JobsProjection, reached(10_000))
	stop()
	live := r.stateRows()

	require.NoError(t, runner.Rebuild(r.ctx, query.JobsProjection))
	r.await(query.JobsProjection, generation(2))
	require.Equal(t, live, r.stateRows())
}

func TestInAFloodAProjectionStopsJustBeforeTheCommitThatItRefuses(t *testing.T) {
	r := newRig(t)
	r.start()
	stop := r.flood()
	r.await(query.JobsProjection, reached(2000))
	refused := r.append(entry("queue-none", domain.Event{Job: uuid.New(), Actor: "tester", Fact: &domain.JobCreated{Type: "mail"}}))[0]
	stop()

	status := r.await(query.JobsProjection, stopped)
	assert.Equal(t, refused.Position-1, status.Position)
	assert.Contains(t, status.Error, "has no queue")
}

// limitedHeads notes whether the log's head has been asked for with a deadline before a given one.
type limitedHeads struct {
	ledger.Log
	before time.Time
	asked  atomic.Bool
}

func (l *limitedHeads) Head(ctx context.Context) (domain.Position, error) {
	if deadline, limited := ctx.Deadline(); limited && deadline.Before(l.before) {
		l.asked.Store(true)
	}
	return l.Log.Head(ctx)
}

func TestAFloodsTransactionWaitsForTheLogsHeadOnlyForALimitedTime(t *testing.T) {
	r := newRig(t)
	log := &limitedHeads{Log: r.log}
	log.before, _ = r.ctx.Deadline()
	r.log = log
	r.start()
	for !log.asked.Load() { // a slow transaction ends before it asks, and the rig's context ends the tries
		var entries []ledger.Entry
		for range 300 {
			_, creates := creation(domain.JobCreated{Type: "mail", Queues: []string{"q"}}, "")
			entries = append(entries, creates)
		}
		r.append(entries...)
		r.settle()
		time.Sleep(50 * time.Millisecond) // the transaction that follows the batch ends by itself
	}
}

package projections_test

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/postgres"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

const waitTimeout = time.Minute

// rig is a database with a ledger, to which a test appends events itself.
type rig struct {
	t     testing.TB
	ctx   context.Context
	pool  *pgxpool.Pool
	log   ledger.Log
	blobs ledger.Blobs
	*query.Reads
}

func newRig(t testing.TB) *rig {
	ctx, cancel := context.WithTimeout(t.Context(), 3*waitTimeout)
	t.Cleanup(cancel)
	db, err := postgres.Open(ctx, postgres.Options{Migrations: app.Migrations(), URL: pgtest.URL(t), Logger: slog.New(slog.DiscardHandler)})
	require.NoError(t, err)
	t.Cleanup(db.Close)
	log, err := db.OpenLog(ctx)
	require.NoError(t, err)
	t.Cleanup(log.Close)
	return &rig{t, ctx, db.Pool(), log, db.Blobs(), query.New(db.Pool(), db.Pool(), log, db.Blobs())}
}

func (r *rig) newRunner(own ...projections.Projection) query.Runner {
	runner, err := projections.NewRunner(query.RunnerOptions{
		Pool: r.pool, Log: r.log, Blobs: r.blobs, Logger: slog.New(slog.NewTextHandler(r.t.Output(), nil)),
	}, own...)
	require.NoError(r.t, err)
	return runner
}

// start sets projections up and runs them until stop is called or the test ends.
func (r *rig) start(own ...projections.Projection) (runner query.Runner, stop func()) {
	runner = r.newRunner(own...)
	require.NoError(r.t, runner.Setup(r.ctx))
	ctx, cancel := context.WithCancel(r.ctx)
	done := make(chan error)
	go func() { done <- runner.Run(ctx, "test") }()
	stop = sync.OnceFunc(func() {
		cancel()
		assert.ErrorIs(r.t, <-done, context.Canceled)
	})
	r.t.Cleanup(stop)
	return runner, stop
}

func entry(stream string, events ...domain.Event) ledger.Entry {
	return ledger.Entry{ID: uuid.New(), Stream: stream, Events: events}
}

func (r *rig) append(entries ...ledger.Entry) []ledger.Receipt {
	receipts, err := r.log.Append(r.ctx, entries)
	require.NoError(r.t, err)
	return receipts
}

func creation(fact domain.JobCreated, payload string) (*domain.Job, ledger.Entry) {
	fact.Payload = ledger.DescribePayload("text/plain", []byte(payload))
	e := domain.Event{Job: uuid.Must(uuid.NewV7()), Actor: "tester", Fact: &fact}
	job := new(domain.Job)
	job.Evolve(e, 0)
	created := entry(job.Stream(), e)
	created.Payload = []byte(payload)
	return job, created
}

func (r *rig) submit(payload string, queues ...string) *domain.Job {
	job, created := creation(domain.JobCreated{Type: "mail", Queues: queues}, payload)
	job.Position = r.append(created)[0].Position
	return job
}

func about(job *domain.Job, facts ...domain.Fact) (events []domain.Event) {
	for _, fact := range facts {
		events = append(events, domain.Event{Job: job.ID, Actor: "node:a", Fact: fact})
	}
	return events
}

func (r *rig) record(job *domain.Job, facts ...domain.Fact) {
	r.append(entry(job.Stream(), about(job, facts...)...))
}

func (r *rig) settle() domain.Position {
	head, err := r.log.Head(r.ctx)
	require.NoError(r.t, err)
	require.NoError(r.t, r.Wait(r.ctx, head))
	return head
}

func (r *rig) shown(job *domain.Job) *query.Job {
	r.settle()
	jobs, err := r.JobsByID(r.ctx, []uuid.UUID{job.ID})
	require.NoError(r.t, err)
	require.NotNil(r.t, jobs[0])
	return jobs[0]
}

// await waits until a projection's status meets a condition.
func (r *rig) await(name string, met func(query.Projection) bool) query.Projection {
	r.t.Helper()
	for deadline := time.Now().Add(waitTimeout); ; time.Sleep(10 * time.Millisecond) {
		all, err := r.Projections(r.ctx)
		require.NoError(r.t, err)
		for _, p := range all {
			if p.Name == name && met(p) {
				return p
			}
		}
		require.True(r.t, time.Now().Before(deadline), "the projections stay at %+v", all)
	}
}

func generation(number int) func(query.Projection) bool {
	return func(p query.Projection) bool { return p.Generation == number && !p.Rebuilding }
}

func reached(position domain.Position) func(query.Projection) bool {
	return func(p query.Projection) bool { return p.Position >= position }
}

func stopped(p query.Projection) bool { return p.Error != "" }

func (r *rig) exec(sql string, args ...any) {
	_, err := r.pool.Exec(r.ctx, sql, args...)
	require.NoError(r.t, err)
}

func (r *rig) texts(sql string) []string {
	rows, _ := r.pool.Query(r.ctx, sql)
	texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
	require.NoError(r.t, err)
	return texts
}

// allPages follows a list's cursors to its end.
func allPages[T any](t testing.TB, length int, list func(query.Paging) (query.Page[T], error)) (items []T) {
	for paging := (query.Paging{First: length}); ; {
		page, err := list(paging)
		require.NoError(t, err)
		if items = append(items, page.Items...); !page.More {
			return items
		}
		require.Len(t, page.Items, length)
		paging.After = page.End
	}
}

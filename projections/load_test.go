package projections_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// loaded is a system with a producer and a reader that can be run for a while.
type loaded struct {
	*systemtest.Rig
	api    http.Handler
	rounds int
}

const everything = `{jobs(first: 5) {totalCount nodes {waitingFor events {nodes {type}}}} stats {count} stalls {cause} activity {succeeded}
	operatorActions {nodes {type}} queues(first: 3) {nodes {jobs(first: 2) {nodes {id}} history(first: 2) {nodes {type}}}}}`

// during submits and asks until work has returned, and then waits until nothing moves any more.
func (l *loaded) during(work func()) {
	var over atomic.Bool
	var busy sync.WaitGroup
	ctx, system := l.T.Context(), l.Client()
	busy.Go(func() {
		for first := true; first || !over.Load(); first = false {
			n := fmt.Sprint(l.rounds)
			l.rounds++
			_, err := system.Intake.Submit(ctx, systemtest.Operator, []intake.Submission{
				systemtest.Job("work", "", "hot"), systemtest.Job("work", "flaky", "a"+n), systemtest.Job("work", "", "a"+n, "b"+n),
				systemtest.Job("work", "broken", "c"+n), systemtest.Job("work", "", "c"+n),
			})
			assert.NoError(l.T, err)
			time.Sleep(20 * time.Millisecond)
		}
	})
	busy.Go(func() {
		for seen, first := int64(0), true; first || !over.Load(); first = false {
			answer := httptest.NewRecorder()
			l.api.ServeHTTP(answer, httptest.NewRequestWithContext(auth.WithPrincipal(ctx, auth.Anonymous()), http.MethodGet, "/?query="+url.QueryEscape(everything), nil))
			total := gjson.Get(answer.Body.String(), "data.jobs.totalCount").Int()
			assert.NotContains(l.T, answer.Body.String(), `"errors"`)
			assert.GreaterOrEqual(l.T, total, seen)
			seen = total
		}
	})
	func() {
		defer busy.Wait()
		defer over.Store(true)
		work()
	}()
	l.Eventually(func(t *assert.CollectT) {
		for state, each := range map[domain.State]int{domain.Succeeded: 3, domain.Failed: 1, domain.Queued: 1} {
			count, err := system.Reads.CountJobs(ctx, domain.JobFilter{Type: "work", States: []domain.State{state}})
			require.NoError(t, err)
			require.EqualValues(t, each*l.rounds, count, state)
		}
	})
}

func (l *loaded) rebuild() {
	generation := func(t require.TestingT) int {
		all, err := l.Client().Reads.Projections(l.T.Context())
		require.NoError(t, err)
		return all[0].Generation
	}
	before := generation(l.T)
	require.NoError(l.T, l.Client().Projections.Rebuild(l.T.Context(), "jobs"))
	l.Eventually(func(t *assert.CollectT) { assert.Greater(t, generation(t), before) })
}

// rows returns every row of every table of the live generation, once that has reached the ledger's head.
func (l *loaded) rows() map[string][]string {
	_, err := l.Client().Reads.CatchUp(l.T.Context())
	require.NoError(l.T, err)
	texts := func(sql string) []string {
		rows, _ := l.DB.Query(l.T.Context(), sql)
		texts, err := pgx.CollectRows(rows, pgx.RowTo[string])
		require.NoError(l.T, err)
		return texts
	}
	tables := map[string][]string{}
	for _, name := range texts(`SELECT tablename::text FROM pg_tables, jobledger.generations
		WHERE projection = 'jobs' AND stage = 'live' AND schemaname = 'jobledger_jobs_' || number`) {
		tables[name] = texts("SELECT t::text FROM jobledger." + name + " t ORDER BY 1")
	}
	require.Len(l.T, tables["job_origins"], 5*l.rounds)
	return tables
}

func TestUnderLoadARebuildGivesTheLiveRowsAndNoQueryFails(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		rig.Handle("work", func(_ context.Context, job *processors.Job) error {
			switch text := string(job.Payload.Data); {
			case text == "broken":
				return processors.Permanent(fmt.Errorf("job %s is broken", job.ID))
			case text == "flaky" && job.Attempt == 1:
				return errors.New("not yet")
			}
			return nil
		})
		system := rig.Client()
		api, err := graphql.New(graphql.Options{Dependencies: system.Dependencies, Leases: system.Leases, Waiting: system.Waiting, Pool: system.DB.Pool(), Logger: system.Logger})
		require.NoError(t, err)
		l := &loaded{Rig: rig, api: api}
		rig.Start(app.NodeOptions{Name: "a", Lease: 10 * time.Second})

		l.during(func() { rig.Pause(domain.PausedType, "work")() })
		live := l.rows()
		l.rebuild()
		require.Equal(t, live, l.rows(), "kept live from the start")

		l.during(l.rebuild)
		live = l.rows()
		l.rebuild()
		require.Equal(t, live, l.rows(), "rebuilt and swapped in under load")
	})
}

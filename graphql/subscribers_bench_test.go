package graphql_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// BenchmarkJobsBesideSubscribers reports how many times as long 5,000 jobs take while subscribers read all their events:
// the ratio of the medians of alternating runs. It fails if the node loses its lease. The readers share its processors.
//
//	go test ./graphql -run '^$' -bench JobsBesideSubscribers -benchtime 5x
func BenchmarkJobsBesideSubscribers(b *testing.B) {
	const fields = "position type jobId queue at"
	same := func(int) string { return fields }
	distinct := func(i int) string { return fmt.Sprintf("%s own%d: data", fields, i) }
	withJob := func(int) string { return "position job {id type queue state attempts startedAt finishedAt}" }
	for _, c := range []struct {
		name        string
		subscribers int
		selection   func(int) string
	}{
		{"50-same", 50, same}, {"50-with-job", 50, withJob}, {"50-distinct", 50, distinct}, {"2000-same", 2000, same}, {"2000-distinct", 2000, distinct},
	} {
		b.Run(c.name, func(b *testing.B) {
			w := newWorkload(b)
			w.run() // warms up
			assignment := w.assignment()
			var alone, watched []time.Duration
			for b.Loop() {
				alone = append(alone, w.run())
				leave := w.subscribe(c.subscribers, c.selection)
				watched = append(watched, w.run())
				leave()
			}
			require.Equal(b, assignment, w.assignment(), "the slots were assigned again, so the node lost its lease")
			slices.Sort(alone)
			slices.Sort(watched)
			middle := len(alone) / 2
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(alone[middle].Seconds(), "s-alone")
			b.ReportMetric(watched[middle].Seconds()/alone[middle].Seconds(), "times-as-long")
		})
	}
}

const workloadJobs = 5000

type workload struct {
	b     *testing.B
	api   *apitest.API
	token string
	ran   atomic.Int64
	done  chan struct{}
}

func newWorkload(b *testing.B) *workload {
	w := &workload{b: b, done: make(chan struct{}, 1)}
	count := processors.Func(func(context.Context, *processors.Job) error {
		if w.ran.Add(1)%workloadJobs == 0 {
			w.done <- struct{}{}
		}
		return nil
	})
	w.api = apitest.Start(b, apitest.Options{Types: []processors.Type{{Name: "count", Processor: count}}})
	w.api.StartNode(app.NodeOptions{Lease: 3 * time.Second})
	w.token = w.api.As(auth.Viewer).Token
	return w
}

// run returns the time from submitting the jobs until the last has run.
func (w *workload) run() time.Duration {
	jobs := make([]intake.Submission, workloadJobs)
	for i := range jobs {
		jobs[i] = systemtest.Job("count", "", fmt.Sprint(i%500))
	}
	ctx := w.b.Context()
	head, err := w.api.Log.Head(ctx)
	require.NoError(w.b, err)
	require.NoError(w.b, w.api.Reads.Wait(ctx, head))
	began := time.Now()
	_, err = w.api.Intake.Submit(ctx, systemtest.Operator, jobs)
	require.NoError(w.b, err)
	<-w.done
	return time.Since(began)
}

// assignment returns the position of the latest assignment of slots.
func (w *workload) assignment() (latest domain.Position) {
	for commit, err := range ledger.Stream(w.b.Context(), w.api.Log, domain.ClusterStream, 0) {
		require.NoError(w.b, err)
		latest = commit.Position
	}
	return latest
}

// subscribe returns once all subscriptions are in place.
func (w *workload) subscribe(subscribers int, selection func(int) string) (leave func()) {
	ctx, cancel := context.WithCancel(w.b.Context())
	var reading sync.WaitGroup
	for i := range subscribers {
		query := url.QueryEscape("subscription {events {" + selection(i) + "}}")
		request, err := http.NewRequestWithContext(ctx, http.MethodGet, w.api.URL+"/graphql?query="+query, nil)
		require.NoError(w.b, err)
		request.Header.Set("Authorization", "Bearer "+w.token)
		request.Header.Set("Accept", "text/event-stream")
		response, err := http.DefaultClient.Do(request)
		require.NoError(w.b, err)
		first := make([]byte, 1)
		_, err = io.ReadFull(response.Body, first)
		require.NoError(w.b, err)
		require.Equal(w.b, ":", string(first), "subscription %d was refused", i)
		reading.Go(func() {
			defer response.Body.Close()
			_, _ = io.Copy(io.Discard, response.Body)
		})
	}
	return func() {
		cancel()
		reading.Wait()
		time.Sleep(200 * time.Millisecond) // for the node to notice, before the next run is timed
	}
}

package graphql_test

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/tests/apitest"
)

// stock is a ledger as it is after a long run: 100 jobs in each queue, of two types and three nodes.
// One queue in 50 is blocked by its 90th job. Each job has the attributes of a MATMAS
// with five plants: 1000 is in every job, 2000 in a third, 3000 in one of 20 and 5000 in one of 200.
type stock struct {
	*apitest.API
	ids          []uuid.UUID
	queues       int
	began, ended time.Time // of the filling
}

func stockQueue(n int) string { return fmt.Sprintf("M%07d", n) }

func (s *stock) story(n int) []ledger.Entry {
	id, queue, turn, node := uuid.Must(uuid.NewV7()), n%s.queues, n/s.queues, fmt.Sprint("node-", n%s.queues%3)
	s.ids = append(s.ids, id)
	entry := func(facts ...domain.Fact) ledger.Entry {
		e := ledger.Entry{ID: uuid.Must(uuid.NewV7()), Stream: domain.QueueStream(stockQueue(queue))} // as submissions, a stream's commits can share a call
		for _, fact := range facts {
			e.Events = append(e.Events, domain.Event{Job: id, Actor: domain.NodeActor(node), Fact: fact})
		}
		return e
	}
	payload := []byte(strconv.Itoa(n))
	created := entry(&domain.JobCreated{
		Type: map[bool]string{true: "other", false: "echo"}[turn%10 == 0], Queues: []string{stockQueue(queue)},
		Payload:    ledger.DescribePayload("text/plain", payload),
		Attributes: map[string]string{"idoc": strconv.Itoa(7e6 + n), "sender": "PRDCLNT200", "material": stockQueue(queue), "plant": "1000"},
		MoreValues: map[string][]string{"plant": {fmt.Sprint(2000 + queue%3), fmt.Sprint(3000 + queue%20), fmt.Sprint(4000 + queue%7), fmt.Sprint(5000 + queue%200)}},
	})
	created.Payload = payload
	var end domain.Fact = &domain.JobSucceeded{Attempt: 1}
	switch blocked := queue%50 == 0; {
	case blocked && turn > 89:
		return []ledger.Entry{created, entry(&domain.JobQueued{})}
	case blocked && turn == 89:
		end = &domain.JobFailed{Attempt: 1, Error: fmt.Sprintf("plant %d is locked", n), Summary: "the plant is locked"}
	}
	start := entry(&domain.JobQueued{}, &domain.JobDispatched{Node: node, Epoch: 1}, &domain.JobStarted{Attempt: 1, Node: node, Run: node, Epoch: 1})
	return []ledger.Entry{created, start, entry(end)}
}

func fill(b testing.TB, jobs int) *stock {
	s := &stock{API: apitest.Start(b, apitest.Options{}), queues: max(jobs/100, 1), began: time.Now()}
	var projecting sync.WaitGroup
	projecting.Go(func() { _ = s.Projections.Run(b.Context(), "benchmark") })
	b.Cleanup(projecting.Wait)
	var entries []ledger.Entry
	for n := range jobs {
		if entries = append(entries, s.story(n)...); len(entries) >= 3000 || n == jobs-1 {
			_, err := s.Log.Append(b.Context(), entries)
			require.NoError(b, err)
			entries = nil
		}
	}
	s.ended = time.Now()
	head, err := s.Log.Head(b.Context())
	require.NoError(b, err)
	require.NoError(b, s.Reads.Wait(b.Context(), head))
	_, err = s.DB.Pool().Exec(b.Context(), "VACUUM ANALYZE") // as autovacuum would have, over a long run
	require.NoError(b, err)
	return s
}

func (s *stock) rebuild(ctx context.Context) error {
	before, err := s.Reads.Projections(ctx)
	if err == nil {
		err = s.Projections.Rebuild(ctx, "jobs")
	}
	for after := before; err == nil && after[0].Generation == before[0].Generation; time.Sleep(50 * time.Millisecond) {
		after, err = s.Reads.Projections(ctx)
	}
	return err
}

// BenchmarkStored times queries over HTTP, and a rebuild, on a ledger that holds JOBLEDGER_BENCH_JOBS jobs.
//
//	JOBLEDGER_BENCH_JOBS=1000000 go test ./graphql -run - -bench Stored -benchtime 100x -timeout 30m
func BenchmarkStored(b *testing.B) {
	jobs, err := strconv.Atoi(cmp.Or(os.Getenv("JOBLEDGER_BENCH_JOBS"), "20000"))
	require.NoError(b, err)
	s := fill(b, jobs)
	viewer := s.As(auth.Viewer)
	measure := func(name string, query func() string) {
		b.Run(name, func(b *testing.B) {
			var times []time.Duration
			for b.Loop() {
				began := time.Now()
				answer := viewer.Ask(query())
				times = append(times, time.Since(began))
				require.Empty(b, answer.Code(), answer.Body)
				require.NotContains(b, answer.Body, `"nodes":[]`)
			}
			slices.Sort(times)
			b.ReportMetric(times[(len(times)*95+99)/100-1].Seconds()*1000, "p95-ms")
		})
	}
	anyQueue := func() string { return stockQueue(rand.IntN(s.queues)) }
	anyID := func() uuid.UUID { return s.ids[rand.IntN(jobs)] }
	fixed := func(text string) func() string { return func() string { return text } }
	where := func(name, value string) string { return fmt.Sprintf("attributes: {name: %q, value: %q}", name, value) }
	at := func(share time.Duration) string {
		return s.began.Add(s.ended.Sub(s.began) * share / 4).Format(time.RFC3339Nano)
	}
	for _, f := range []struct {
		name   string
		filter func() string
	}{
		{"all", fixed("")}, {"state-common", fixed("states: SUCCEEDED")}, {"state-rare", fixed("states: [FAILED, BLACKLISTED]")},
		{"type", fixed(`type: "other"`)}, {"node", fixed(`node: "node-1"`)}, {"cause", fixed(`cause: "the plant is locked"`)},
		{"created", fixed(fmt.Sprintf("createdFrom: %q, createdTo: %q", at(1), at(3)))},
		{"queue", func() string { return fmt.Sprintf("queue: %q", anyQueue()) }},
		{"types", fixed(`types: ["other", "SAP-I-01"]`)},
		{"ids", func() string { return fmt.Sprintf(`ids: ["%s", "%s"]`, anyID(), anyID()) }},
		{"changed-lately", fixed(fmt.Sprintf(`changedSince: "%d"`, 3*jobs*99/100-jobs/500))},
		{"changed-long-ago", fixed(fmt.Sprintf(`changedSince: "%d"`, 3*jobs/2))},
		{"type-state-node", fixed(`type: "other", states: SUCCEEDED, node: "node-2"`)},
		{"search-id", func() string { return fmt.Sprintf(`search: "%s"`, anyID()) }},
		{"search-attribute", func() string { return fmt.Sprintf(`search: "%d"`, 7e6+rand.IntN(jobs)) }},
		{"search-short-id", func() string { return fmt.Sprintf("search: %q", anyID().String()[28:]) }},
		{"queue-prefix", func() string { return fmt.Sprintf("queuePrefix: %q", anyQueue()[:7]) }},
		{"where-one-job", func() string { return where("idoc", strconv.Itoa(7e6+rand.IntN(jobs))) }},
		{"where-rare", func() string { return where("material", anyQueue()) }},
		{"where-rare-state", func() string { return where("material", anyQueue()) + ", states: SUCCEEDED" }},
		{"where-rare-type", func() string { return where("material", anyQueue()) + `, type: "other"` }},
		{"where-some-state-rare", fixed(where("plant", "5000") + ", states: FAILED")},
		{"where-common", fixed(where("plant", "2000"))},
		{"where-common-state", fixed(where("plant", "2000") + ", states: SUCCEEDED")},
		{"where-common-state-rare", fixed(where("plant", "2000") + ", states: FAILED")},
		{"where-common-type", fixed(where("plant", "2000") + `, type: "other"`)},
		{"where-every-job", fixed(where("plant", "1000"))},
		{"where-two", fixed(`attributes: [{name: "plant", value: "2000"}, {name: "plant", value: "3000"}]`)},
		{"search-error", fixed(`search: "is locked"`)},
		{"search-every-job", fixed(`search: "PRDCLNT200"`)}, {"queue-prefix-of-all", fixed(`queuePrefix: "M0"`)},
	} {
		const page = `nodes {id type queue state attempts node error createdAt finishedAt} pageInfo {hasNextPage endCursor} warnings`
		measure("jobs/"+f.name, func() string { return fmt.Sprintf(`{jobs(first: 50, filter: {%s}) {%s}}`, f.filter(), page) })
		measure("jobs-backwards/"+f.name, func() string { return fmt.Sprintf(`{jobs(last: 50, filter: {%s}) {%s}}`, f.filter(), page) })
		measure("jobs+totalCount/"+f.name, func() string { return fmt.Sprintf(`{jobs(first: 50, filter: {%s}) {%s totalCount}}`, f.filter(), page) })
	}
	measure("job", func() string { return job(anyID().String(), "id state waitingFor events {nodes {type at data}}") })
	measure("history", func() string {
		return fmt.Sprintf(`{queue(name: %q) {history {nodes {type at jobId actor data}}}}`, anyQueue())
	})
	measure("queue-backwards", func() string {
		return fmt.Sprintf(`{queue(name: %q) {jobs(last: 50) {nodes {id}} history(last: 50) {nodes {type at jobId}}}}`, anyQueue())
	})
	measure("stats", fixed(`{stats {state count}}`))
	measure("queues", fixed(`{queues(first: 50) {totalCount nodes {name blocked waiting head {id}}}}`))
	measure("stalls", fixed(`{stalls {cause queues waiting since}}`))
	const account = `{types {type received succeeded ignored givenUp failed open passedOn {type count}}}`
	measure("flows", fixed(`{flows `+account+`}`))
	measure("flows/period", fixed(fmt.Sprintf(`{flows(createdFrom: %q, createdTo: %q) %s}`, at(1), at(3), account)))
	measure("trace", func() string { return fmt.Sprintf(`{trace(id: "%s") {verdict jobs {id state}}}`, anyID()) })
	measure("activity", fixed(`{activity {start succeeded duration {p95Seconds}}}`))

	var indexBytes float64
	require.NoError(b, s.DB.Pool().QueryRow(b.Context(), `
		SELECT sum(pg_total_relation_size(oid)) FROM pg_class
		WHERE relname IN ('job_terms', 'job_origins_term1_idx', 'job_origins_term2_idx') AND relkind IN ('r', 'i')`).Scan(&indexBytes))
	fmt.Printf("index of attributes: %.0f bytes per job with 8 values\n", indexBytes/float64(jobs))

	began := time.Now()
	require.NoError(b, s.rebuild(b.Context()))
	fmt.Printf("rebuild: %d jobs in %.1f s, %.0f jobs/s\n", jobs, time.Since(began).Seconds(), float64(jobs)/time.Since(began).Seconds())
}

func TestChangedSinceFindsJobsThatWereCreatedLongBefore(t *testing.T) {
	t.Parallel()
	s := fill(t, 100) // one queue, which its 90th job blocks
	blocking, last := s.ids[89], s.ids[99]
	for range 4 { // 12,000 positions pass
		var entries []ledger.Entry
		for range 1000 {
			entries = append(entries, s.story(0)...)
		}
		_, err := s.Log.Append(t.Context(), entries)
		require.NoError(t, err)
	}
	since, err := s.Reads.CatchUp(t.Context())
	require.NoError(t, err)
	admin := s.As(auth.Admin)
	admin.Expect(fmt.Sprintf(`mutation {archiveJobs(ids: ["%s", "%s"], reason: "r") {changed}}`, blocking, last), "archiveJobs.changed", "2")
	query := fmt.Sprintf(`{jobs(filter: {changedSince: "%d"}) {totalCount nodes {id state}}}`, since-1)
	admin.Await(query, "jobs", fmt.Sprintf(
		`{"totalCount":3,"nodes":[{"id":"%s","state":"SUCCEEDED"},{"id":"%s","state":"QUEUED"},{"id":"%s","state":"ARCHIVED"}]}`, s.ids[len(s.ids)-1], last, blocking))
}

package projections_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

func TestTheViewsForBIToolsShowNoContentAndOutliveARebuild(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	runner, _ := r.start()
	job := r.submit("recipe", "q")
	r.record(job, &domain.JobQueued{}, &domain.JobDispatched{Node: "a"}, &domain.JobStarted{Attempt: 1, Node: "a"})
	r.record(job, &domain.JobFailed{Attempt: 1, Error: "recipe", Summary: "a\x00\x00b \\u0000 \\\x00", Log: &domain.Content{In: domain.InEvent, Text: "recipe"}})
	r.settle()
	r.exec(`
		CREATE VIEW public.failures AS
		SELECT j.queue, j.state, e.number, e.data ->> 'error' AS error FROM jobledger.jobs j JOIN jobledger.events e ON e.job_id = j.id WHERE e.type = 'JobFailed';
		GRANT SELECT ON jobledger.events TO PUBLIC; GRANT SELECT (id, state) ON jobledger.jobs TO PUBLIC`)
	require.NoError(t, runner.Rebuild(r.ctx, "jobs"))
	r.await("jobs", generation(2))
	assert.Equal(t, []string{"q FAILED 1 a\uFFFD\uFFFDb \\u0000 \\\uFFFD"}, r.texts(`SELECT concat_ws(' ', queue, state, number, error) FROM failures`))
	assert.Equal(t, []string{"t t f"}, r.texts(`SELECT concat_ws(' ', has_table_privilege('public', 'jobledger.events', 'SELECT'),
		has_column_privilege('public', 'jobledger.jobs', 'state', 'SELECT'), has_column_privilege('public', 'jobledger.jobs', 'error', 'SELECT'))`))
	assert.Equal(t, []string{"JobCreated", "JobQueued", "JobDispatched", "JobStarted", "JobFailed"},
		r.texts(`SELECT type FROM jobledger.events e WHERE queue = 'q' AND e::text NOT LIKE '%recipe%' ORDER BY position, number`))
}

func TestActivityHasTheLedgersTimesHoweverTheLogIsCutIntoBatches(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	begin := time.Now().Truncate(time.Hour).Add(-2 * time.Hour)
	prompt, promptly := creation(domain.JobCreated{Type: "mail", Queues: []string{"a"}}, "")
	delayed, later := creation(domain.JobCreated{Type: "mail", Queues: []string{"b"}, RunAt: begin.Add(time.Minute)}, "")
	start := func(attempt int) []domain.Fact {
		return []domain.Fact{&domain.JobQueued{}, &domain.JobDispatched{Node: "a"}, &domain.JobStarted{Attempt: attempt, Node: "a"}}
	}
	runner := r.newRunner()
	for i, step := range []struct {
		second int
		stream string
		events []domain.Event
	}{
		{0, prompt.Stream(), promptly.Events}, {0, delayed.Stream(), later.Events},
		{4, prompt.Stream(), about(prompt, start(1)...)},
		{5, prompt.Stream(), about(prompt, &domain.JobFailed{Attempt: 1, Error: "e", RetryAt: begin})},
		{61, prompt.Stream(), about(prompt, start(2)[1:]...)}, {62, delayed.Stream(), about(delayed, start(1)...)},
		{64, prompt.Stream(), about(prompt, &domain.JobSucceeded{Attempt: 2})},
	} {
		records, err := ledger.EncodeEvents(step.events)
		require.NoError(t, err)
		r.exec(`INSERT INTO jobledger.commits (position, at, id, slot, submission, stream, events) VALUES ($1, $2, gen_random_uuid(), 0, true, $3, $4)`,
			i+1, begin.Add(time.Duration(step.second)*time.Second), step.stream, string(records))
		_, stop := r.start() // each commit meets a fold that remembers nothing
		r.settle()
		stop()
	}
	periods, err := r.Activity(r.ctx, query.Timeline{From: begin, To: begin.Add(2 * time.Minute), StepSeconds: 60})
	require.NoError(t, err)
	var got [][]float64
	for _, p := range periods {
		got = append(got, []float64{float64(p.Created), float64(p.Failed), float64(p.Succeeded), p.Wait.Sum / 1e6, p.Run.Sum / 1e6, p.Run.Quantile(1)})
	}
	assert.Equal(t, [][]float64{{2, 1, 0, 4, 1, 1}, {0, 0, 1, 2, 3, 3}}, got)

	live := r.dump()
	require.NoError(t, runner.Rebuild(r.ctx, "jobs"))
	r.start()
	r.await("jobs", generation(2))
	assert.Equal(t, live, r.dump())
}

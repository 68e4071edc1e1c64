package graphql_test

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/webhook"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/tests/apitest"
)

// confidential stands in payloads, and must reach no role that may not read them.
const confidential = "Salary-of-Ann"

func TestAViewerGetsOnlyJobledgersOwnWordsForAnError(t *testing.T) {
	t.Parallel()
	mirror := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		http.Error(w, string(body), http.StatusUnprocessableEntity)
	}))
	t.Cleanup(mirror.Close)
	deliver, err := webhook.New(webhook.Options{URL: mirror.URL})
	require.NoError(t, err)
	failing := func(name string, fail func(text string) error) processors.Type {
		return processors.Type{Name: name, Attempts: 1, Processor: processors.Func(func(_ context.Context, job *processors.Job) error {
			return fail(string(job.Payload.Data))
		})}
	}
	api := apitest.Start(t, apitest.Options{Types: []processors.Type{
		{Name: "deliver", Processor: deliver},
		failing("away", func(text string) error { return processors.Unavailable(errors.New(text), time.Hour) }),
		failing("quote", errors.New),
		failing("panic", func(text string) error { panic(text) }),
		failing("named", func(text string) error { return processors.WithSummary(errors.New(text), "unknown plant") }),
	}}).StartNode(app.NodeOptions{})
	viewer, operator := api.As(auth.Viewer), api.As(auth.Operator)

	for jobType, summary := range map[string]string{
		"deliver": "POST " + mirror.URL + " answered 422 Unprocessable Entity",
		"quote":   "the processor of quote returned an error",
		"panic":   "the processor of panic panicked",
		"named":   "unknown plant",
	} {
		job := `{job(id: "` + operator.Submit(jobType+"?queue="+jobType, confidential) + `") {state error}}`
		viewer.Await(job, "job.error", summary)
		assert.Contains(t, operator.Ask(job).Get("data.job.error"), confidential)
		assert.Contains(t, viewer.Ask(`{stalls {cause}}`).Get("data.stalls.#.cause"), summary)
		operator.Submit(jobType+"?queue="+jobType, "waits behind it")
	}

	// An outage holds the type's other queues too, and they say why.
	viewer.Await(`{job(id: "`+operator.Submit("away?queue=first", confidential)+`") {state}}`, "job.state", "RETRYING")
	held := `{job(id: "` + operator.Submit("away?queue=second", "waits") + `") {waitingFor}}`
	require.Eventually(t, func() bool { return strings.Contains(viewer.Ask(held).Body, "the processor of away") }, time.Minute, 50*time.Millisecond)

	const everything = `{
		jobs(first: 20) {nodes {error errorSummary waitingFor events(first: 20) {nodes {data}}}}
		queue(name: "quote") {history {nodes {data}}}
		stalls {cause}}`
	answer := viewer.Ask(everything)
	require.Empty(t, answer.Code(), answer.Body)
	assert.NotContains(t, answer.Body, confidential)

	const failures = `subscription {events(after: "0", eventTypes: ["JobFailed"]) {data}}`
	assert.NotContains(t, viewer.Subscribe(failures).Next().Body, confidential)
	assert.Contains(t, operator.Subscribe(failures).Next().Body, confidential)

	const search = `{jobs(filter: {search: "salary-of"}) {totalCount nodes {id}}}`
	assert.JSONEq(t, `{"totalCount": 0, "nodes": []}`, viewer.Ask(search).Get("data.jobs"))
	assert.Equal(t, "5", operator.Ask(search).Get("data.jobs.totalCount"))
	assert.Equal(t, "1", viewer.Ask(`{jobs(filter: {search: "answered 422"}) {totalCount}}`).Get("data.jobs.totalCount"))

	for _, view := range []string{"jobs", "events"} {
		var rows string
		require.NoError(t, api.DB.Pool().QueryRow(t.Context(), `SELECT string_agg(v::text, '') FROM jobledger.`+view+` v`).Scan(&rows))
		assert.Contains(t, rows, "unknown plant", view)
		assert.NotContains(t, rows, confidential, view)
	}
}

func TestAViewerLearnsOnlyTheKindOfARefusal(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{Types: []processors.Type{{
		Name: "picky", Processor: processors.Func(apitest.Echo),
		Queue: func(payload processors.Payload) (string, error) { return "", errors.New(string(payload.Data)) },
	}}})
	operator := api.As(auth.Operator)
	require.Equal(t, http.StatusBadRequest, operator.Do(http.MethodPost, "/api/jobs/picky", confidential).Status)

	const query, path = `{refusedMessages {nodes {reason}}}`, "data.refusedMessages.nodes.0.reason"
	assert.Contains(t, operator.Ask(query).Get(path), confidential)
	assert.Equal(t, "the message is not valid", api.As(auth.Viewer).Ask(query).Get(path))
}

func TestTheErrorOfAUsersProjectionIsContent(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{System: func(opts *app.Options) {
		opts.Projections = []projections.Projection{{
			Name: "own", Version: 1, Tables: "CREATE TABLE own_rows (n integer)",
			Apply: func(context.Context, *projections.Batch) error { return errors.New(confidential) },
		}}
	}}).StartNode(app.NodeOptions{})

	const query, path = `{projections {name error}}`, `projections.#(name=="own").error`
	api.As(auth.Viewer).Await(query, path, "the projection has stopped with an error, which roles that read logs can see")
	assert.Contains(t, api.As(auth.Auditor).Ask(query).Get("data."+path), confidential)
}

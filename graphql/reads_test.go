package graphql_test

import (
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// readsRig has a job that has succeeded, one that has failed, one behind that, and a refused message. All quote confidential.
type readsRig struct {
	*apitest.API
	t                             *testing.T
	admin                         apitest.Client
	done, failed, behind, refused string
}

func startReads(t *testing.T, rig *systemtest.Rig) *readsRig {
	quote := processors.Func(func(_ context.Context, job *processors.Job) error { return errors.New(string(job.Payload.Data)) })
	// forgetful stands for a route whose author has noted nothing.
	forgetful := httpapi.Mount{Pattern: "/forgetful", Permission: auth.ReadContent, Handler: http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, confidential)
	})}
	api := apitest.Start(t, apitest.Options{
		Database: rig.Options.URL,
		Types:    []processors.Type{{Name: "quote", Attempts: 1, Processor: quote}},
		System:   func(opts *app.Options) { opts.Ledger = rig.Options.Ledger },
		HTTP:     func(opts *httpapi.Options) { opts.Mounts = append(opts.Mounts, forgetful) },
	}).StartNode(app.NodeOptions{})
	r := &readsRig{API: api, t: t, admin: api.As(auth.Admin)}
	r.done = r.admin.Submit("echo?queue=done", confidential)
	r.failed = r.admin.Submit("quote?queue=stuck", confidential)
	r.behind = r.admin.Submit("other?queue=stuck", "waits")
	r.admin.Do(http.MethodPost, "/api/jobs/SAP-I-01", "<"+confidential+"></other>")
	r.refused = r.admin.Ask(`{refusedMessages {nodes {id}}}`).Get("data.refusedMessages.nodes.0.id")
	require.NotEmpty(t, r.refused)
	r.admin.Await(job(r.done, "state"), "job.state", "SUCCEEDED")
	r.admin.Await(job(r.failed, "state"), "job.state", "FAILED")
	r.admin.Await(job(r.behind, "state"), "job.state", "QUEUED")
	return r
}

// reads returns the events that the query reads gives for its arguments, once the read models have them all.
func (r *readsRig) reads(arguments string) []gjson.Result {
	r.t.Helper()
	_, err := r.Reads.CatchUp(r.t.Context())
	require.NoError(r.t, err)
	answer := r.admin.Ask(`{reads(first: 100, ` + arguments + `) {nodes {position type actor data}}}`)
	require.Empty(r.t, answer.Code(), answer.Body)
	return gjson.Get(answer.Body, "data.reads.nodes").Array()
}

func (r *readsRig) readsBy(client apitest.Client) []gjson.Result {
	r.t.Helper()
	return r.reads(fmt.Sprintf("actor: %q", client.Name))
}

func (r *readsRig) readsOf(id string, client apitest.Client) []gjson.Result {
	r.t.Helper()
	return r.reads(fmt.Sprintf("job: %q, actor: %q", id, client.Name))
}

// leaves returns the fields of a type that need neither a selection nor an argument.
func (r *readsRig) leaves(typeName string) (names []string) {
	answer := r.admin.Ask(`{__type(name: "` + typeName + `") {fields {name args {type {kind}} type {kind ofType {kind ofType {kind ofType {kind}}}}}}}`)
	for _, field := range gjson.Get(answer.Body, "data.__type.fields").Array() {
		if !strings.Contains(field.Get("type").Raw, "OBJECT") && !strings.Contains(field.Get("args").Raw, "NON_NULL") {
			names = append(names, field.Get("name").String())
		}
	}
	require.NotEmpty(r.t, names, answer.Body)
	return names
}

// The fields come from the schema, so a new one is tried without being listed here.
func TestExactlyTheFieldsThatGiveAnAuditorMoreThanAViewerAreRecorded(t *testing.T) {
	t.Parallel()
	r := startReads(t, systemtest.New(t))
	viewer := r.As(auth.Viewer)
	places := []struct{ typeName, query, subject string }{
		{"Job", job(r.done, "%s"), r.done},
		{"Job", job(r.failed, "%s"), r.failed},
		{"Job", job(r.behind, "%s"), ""}, // it quotes the error of the job before it, too
		{"Event", job(r.done, "events {nodes {%s}}"), r.done},
		{"Event", `{queue(name: "stuck") {history {nodes {%s}}}}`, r.failed},
		{"PayloadVersion", job(r.done, "payloadVersions {%s}"), r.done},
		{"RefusedMessage", `{refusedMessage(id: "` + r.refused + `") {%s}}`, r.refused},
	}
	var recorded []string
	for _, place := range places {
		for _, field := range r.leaves(place.typeName) {
			query, auditor := fmt.Sprintf(place.query, field), r.As(auth.Auditor)
			shown, hidden := auditor.Ask(query), viewer.Ask(query)
			require.Empty(t, shown.Code(), shown.Body)
			reads := r.readsBy(auditor)
			if shown.Body == hidden.Body || strings.Contains(shown.Body, `"`+field+`":null}}}`) {
				assert.Empty(t, reads, query)
				continue
			}
			recorded = append(recorded, place.typeName+"."+field)
			if assert.Len(t, reads, 1, "%s gave %s", query, shown.Body) {
				assert.Contains(t, reads[0].Get("data.contents").Raw, place.subject, query)
				assert.NotContains(t, reads[0].Raw, confidential)
			}
		}
	}
	assert.Subset(t, recorded, []string{
		"Job.payload", "Job.result", "Job.error", "Job.waitingFor", "Event.data", "PayloadVersion.text", "RefusedMessage.payload", "RefusedMessage.payloadBase64",
	})
	assert.Empty(t, r.readsBy(viewer), "a viewer reads no content, and a denied request is no read")

	auditor := r.As(auth.Auditor)
	auditor.Expect(`{refusedMessagePiece(id: "`+r.refused+`", start: 0)}`, "refusedMessagePiece", base64.StdEncoding.EncodeToString([]byte("<"+confidential+"></other>")))
	require.Len(t, r.readsBy(auditor), 1)
	assert.JSONEq(t, `[{"kind": "refusedMessage", "names": ["`+r.refused+`"]}]`, r.readsBy(auditor)[0].Get("data.contents").Raw)
}

func TestReadsAreListedByJobAndActorAndSurviveARebuild(t *testing.T) {
	systemtest.Each(t, func(t *testing.T, rig *systemtest.Rig) {
		r := startReads(t, rig)
		ann, bob := r.As(auth.Auditor), r.As(auth.Operator)
		bob.Expect(`mutation {editJob(id: "`+r.failed+`", payload: {text: "mended"}, reason: "r") {changed}}`, "editJob.changed", "1")
		bob.Await(job(r.failed, "payloadVersion"), "job.payloadVersion", "2")

		require.Empty(t, ann.Ask(`{jobs(filter: {type: "echo"}) {nodes {payload result}} again: job(id: "`+r.done+`") {payload}}`).Code())
		require.Len(t, r.readsBy(ann), 1)
		read := r.readsBy(ann)[0].Get("data")
		assert.Equal(t, "graphql", read.Get("route").String())
		assert.JSONEq(t, `["Job.payload", "Job.result"]`, read.Get("asked").Raw)
		assert.JSONEq(t, `[{"kind": "payload", "version": 1, "jobs": ["`+r.done+`"]}, {"kind": "result", "jobs": ["`+r.done+`"]}]`, read.Get("contents").Raw)

		for _, download := range []struct{ method, path, contents string }{
			{http.MethodGet, r.failed + "/payload?version=1", `"kind": "payload", "version": 1`},
			{http.MethodGet, r.failed + "/payload", `"kind": "payload", "version": 2`},
			{http.MethodHead, r.done + "/result", `"kind": "result"`},
			{http.MethodGet, r.done + "/log", `"kind": "log"`},
		} {
			require.Equal(t, http.StatusOK, bob.Do(download.method, "/api/jobs/"+download.path, "", "Range: bytes=0-3").Status)
			id, _, _ := strings.Cut(download.path, "/")
			latest := r.readsBy(bob)[0]
			assert.JSONEq(t, `[{`+download.contents+`, "jobs": ["`+id+`"]}]`, latest.Get("data.contents").Raw)
			assert.Contains(t, latest.Get("data.asked.0").String(), download.method+" /api/jobs/"+id)
		}
		assert.Equal(t, http.StatusNotFound, bob.Do(http.MethodGet, "/api/jobs/"+r.failed+"/result", "").Status)
		assert.Equal(t, confidential, bob.Do(http.MethodGet, "/forgetful", "").Body)

		check := func() {
			assert.Len(t, r.readsBy(bob), 5)
			assert.Len(t, r.readsOf(r.failed, bob), 2)
			assert.Len(t, r.reads(`job: "`+r.done+`"`), 3)
			assert.Empty(t, r.reads(`job: "`+r.behind+`"`))
		}
		check()
		first := r.admin.Ask(`{reads(job: "` + r.done + `", first: 2) {pageInfo {endCursor}}}`).Get("data.reads.pageInfo.endCursor")
		r.admin.Expect(`{reads(job: "`+r.done+`", after: "`+first+`") {nodes {actor}}}`, "reads.nodes.#.actor", `["`+ann.Name+`"]`)
		r.admin.Expect(`{reads(first: 1, order: OLDEST_FIRST) {nodes {actor}}}`, "reads.nodes.0.actor", ann.Name)
		r.admin.Expect(`{operatorActions(actor: "`+bob.Name+`") {nodes {type}}}`, "operatorActions.nodes.#.type", `["JobEdited"]`)

		r.admin.Expect(`mutation {rebuildProjection(name: "jobs") {name}}`, "rebuildProjection.name", "jobs")
		r.admin.Await(`{projections {generation}}`, "projections.0.generation", "2")
		check()
	})
}

func TestAPolledPageIsRecordedOnlyForWhatIsNewInIt(t *testing.T) {
	t.Parallel()
	r := startReads(t, systemtest.New(t))
	ann, bob := r.As(auth.Operator), r.As(auth.Operator)
	const page = `{jobs {nodes {error waitingFor events {nodes {data(omitContents: true)}}}}}`
	for range 3 {
		assert.Contains(t, ann.Ask(page).Body, confidential)
	}
	require.Len(t, r.readsBy(ann), 1)
	assert.JSONEq(t, `[{"kind": "error", "jobs": ["`+r.failed+`"]}]`, r.readsBy(ann)[0].Get("data.contents").Raw)
	assert.NotContains(t, ann.Ask(job(r.done, "events {nodes {data(omitContents: true)}}")).Body, confidential)
	bob.Ask(page)
	assert.Len(t, r.readsBy(bob), 1, "each caller is recorded")
}

func TestALimitedTokenLearnsOnlyOfTheReadsOfItsOwnJobs(t *testing.T) {
	t.Parallel()
	r := startReads(t, systemtest.New(t))
	limited := r.As(auth.Auditor, "echo")
	r.admin.Ask(`{jobs {nodes {payload}}}`)
	require.Len(t, r.readsBy(r.admin), 1)

	own := limited.Ask(`{reads(job: "` + r.done + `") {nodes {data}}}`)
	assert.JSONEq(t, `[{"route": "graphql", "contents": [{"kind": "payload", "version": 1, "jobs": ["`+r.done+`"]}]}]`, own.Get("data.reads.nodes.#.data"))
	limited.Expect(`{reads(job: "`+r.failed+`") {nodes {data}}}`, "reads.nodes", "[]")
	assert.Equal(t, "FORBIDDEN", limited.Ask(`{reads {nodes {data}}}`).Code())
	for _, client := range []apitest.Client{limited, r.As(auth.Viewer)} {
		assert.Equal(t, "FORBIDDEN", client.Subscribe(`subscription {events(eventTypes: ["ContentRead"]) {data}}`).Next().Code())
	}
}

func TestASubscriptionIsRecordedOnceForEachSubscriberAndGetsNoReadsUnasked(t *testing.T) {
	t.Parallel()
	r := startReads(t, systemtest.New(t))
	ann, bob, idle := r.As(auth.Auditor), r.As(auth.Auditor), r.As(auth.Auditor)
	const results = `subscription {events(jobType: "echo", eventTypes: ["JobSucceeded"]) {data}}`
	streams := []*apitest.Stream{ann.Subscribe(results), bob.Subscribe(results)}
	everything := idle.Subscribe(`subscription {events {type}}`)
	reads := r.admin.Subscribe(`subscription {events(eventTypes: ["ContentRead"]) {actor}}`)
	var ids []string
	for range 5 {
		ids = append(ids, r.admin.Submit("echo?queue=live", confidential))
	}
	for _, stream := range streams {
		assert.Equal(t, confidential, stream.Take(5, "data.events.data.result.text")[4])
	}
	for _, client := range []apitest.Client{ann, bob} {
		require.Len(t, r.readsBy(client), 1)
		assert.Equal(t, "subscription", r.readsBy(client)[0].Get("data.route").String())
		assert.Len(t, r.readsOf(ids[4], client), 1)
		assert.Empty(t, r.readsOf(r.done, client), "it had ended before")
	}
	assert.Empty(t, r.readsOf(r.admin.Submit("other", "x"), ann), "another type")
	assert.ElementsMatch(t, []string{ann.Name, bob.Name}, reads.Take(2, "data.events.actor"))
	r.As(auth.Auditor, "echo").Expect(`{reads(job: "`+ids[4]+`") {nodes {data}}}`, "reads.nodes.0.data.contents.#.kind", `["error","log","result","sent"]`)

	r.admin.Expect(`mutation {pause(what: QUEUE, name: "live") {changed}}`, "pause.changed", "1")
	for kind := ""; kind != "Paused"; {
		kind = everything.Next().Get("data.events.type")
		require.NotContains(t, []string{"ContentRead", ""}, kind)
	}
	assert.Empty(t, r.readsBy(idle))
}

func TestAReadThatCannotBeRecordedIsRefusedAndTheRestIsAnswered(t *testing.T) {
	t.Parallel()
	rig := systemtest.New(t)
	r := startReads(t, rig)
	_, err := rig.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits ADD CONSTRAINT no_reads CHECK (stream <> 'reads')`)
	require.NoError(t, err)
	ann := r.As(auth.Operator)

	answer := ann.Ask(`{done: job(id: "` + r.done + `") {state payload result events {nodes {data}}}
		failed: job(id: "` + r.failed + `") {error} behind: job(id: "` + r.behind + `") {waitingFor}}`)
	assert.NotContains(t, answer.Body, confidential)
	assert.Equal(t, "UNAVAILABLE", answer.Code())
	assert.Contains(t, answer.Get("errors.0.message"), "the read cannot be recorded")
	assert.Equal(t, "SUCCEEDED", answer.Get("data.done.state"))
	assert.Equal(t, "the processor of quote returned an error (the whole text is withheld, because the read cannot be recorded)", answer.Get("data.failed.error"))

	for _, path := range []string{"/api/jobs/" + r.done + "/payload", "/forgetful"} {
		download := ann.Do(http.MethodGet, path, "")
		assert.Equal(t, http.StatusServiceUnavailable, download.Status)
		assert.Contains(t, download.Get("detail"), "no_reads")
		assert.NotContains(t, download.Body, confidential)
		assert.Empty(t, download.Header.Get("Content-Disposition"))
	}
	item := ann.Subscribe(`subscription {events(after: "0", queue: "done", eventTypes: ["JobSucceeded"]) {data}}`).Next()
	assert.Equal(t, "UNAVAILABLE", item.Code())
	assert.NotContains(t, item.Body, confidential)

	ann.Await(job(ann.Submit("echo", "jobs go on"), "state"), "job.state", "SUCCEEDED")
	_, err = rig.DB.Exec(t.Context(), `ALTER TABLE jobledger.commits DROP CONSTRAINT no_reads`)
	require.NoError(t, err)
	ann.Expect(job(r.failed, "error"), "job.error", confidential)
	assert.Len(t, r.readsBy(ann), 1, "an error that was withheld does not count as recorded")
}

func TestManyContentsAreOneEventThatIsFoundByEachOfItsJobs(t *testing.T) {
	t.Parallel()
	r := startReads(t, systemtest.New(t))
	submissions := make([]intake.Submission, 1000)
	for i := range submissions {
		submissions[i] = systemtest.Job("other", "x", "stuck")
	}
	receipt, err := r.Intake.Submit(t.Context(), systemtest.Operator, submissions)
	require.NoError(t, err)
	_, err = r.Reads.CatchUp(t.Context())
	require.NoError(t, err)
	ann := r.As(auth.Auditor)
	ann.Expect(`{jobs(first: 1000) {nodes {payload}}}`, "jobs.nodes.#", "1000")
	require.Len(t, r.readsBy(ann), 1)
	assert.EqualValues(t, 1000, r.readsOf(receipt.Jobs[500].ID.String(), ann)[0].Get("data.contents.0.jobs.#").Int())

	// Too many to name, as in a rehearsal of the type other up to the hundredth of those jobs.
	last, err := r.Reads.FindJob(t.Context(), receipt.Jobs[99].ID)
	require.NoError(t, err)
	bob := r.As(auth.Auditor)
	ctx, read := r.Reads.Recorder().Begin(auth.WithPrincipal(t.Context(), auth.Principal{Name: bob.Name}), domain.ByGraphQL)
	read.Job(domain.ReadRehearsal, last.Noted())
	for range reading.MaxJobs {
		read.Job(domain.ReadRehearsal, reading.Job{ID: uuid.New(), Type: "other", Position: 1})
	}
	require.NoError(t, read.Record(ctx))
	assert.Less(t, len(r.readsBy(bob)[0].Raw), 500)
	for id, reads := range map[string]int{r.behind: 1, last.ID.String(): 1, receipt.Jobs[100].ID.String(): 0, r.done: 0} {
		assert.Len(t, r.readsOf(id, bob), reads)
	}
}

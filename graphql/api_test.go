package graphql_test

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func running(t *testing.T, types ...processors.Type) *apitest.API {
	t.Parallel()
	return apitest.Start(t, apitest.Options{Types: types}).StartNode(app.NodeOptions{})
}

func job(id, fields string) string { return fmt.Sprintf(`{job(id: %q) {%s}}`, id, fields) }

func TestAnIDocBecomesAMaterialWithAHistory(t *testing.T) {
	op := running(t).As(auth.Operator)
	made := op.Ask(`mutation { submitJobs(jobs: {type: "SAP-I-01", payload: {contentType: "text/xml", text: """
		<MATMAS05><IDOC><EDI_DC40><DOCNUM>7</DOCNUM></EDI_DC40><E1MARAM><MATNR>000000000000000042</MATNR><MTART>FERT</MTART>
		<E1MAKTM><SPRAS_ISO>DE</SPRAS_ISO><MAKTX>Tür</MAKTX></E1MAKTM></E1MARAM></IDOC></MATMAS05>"""}}) { position jobs { id queue inputIndex duplicate } } }`)
	id := made.Get("data.submitJobs.jobs.0.id")
	require.Equal(t, "42", made.Get("data.submitJobs.jobs.0.queue"), made.Body)
	assert.Equal(t, "1", op.Ask(`{jobs {totalCount}}`, "Jobledger-Min-Position: "+made.Get("data.submitJobs.position")).Get("data.jobs.totalCount"))

	op.Await(job(id, "state attempts node error waitingFor createdBy attributes contentType runAt"), "job", fmt.Sprintf(
		`{"state":"SUCCEEDED","attempts":1,"node":"a","error":null,"waitingFor":null,"createdBy":%q,"attributes":{"idoc":"7"},"contentType":"text/xml","runAt":null}`, op.Name))
	op.Await(`{material(number: "0042") {number type baseUnit description revision}}`, "material", `{"number":"42","type":"FERT","baseUnit":null,"description":"Tür","revision":1}`)
	op.Await(`{queue(name: "42") {history {nodes {type}}}}`, "queue.history.nodes.#.type", `["JobCreated","JobQueued","JobDispatched","JobStarted","JobSucceeded"]`)
	op.Await(`{stats {count}}`, "stats.#.count", `[0,0,0,0,0,0,0,1,0]`)

	third := op.Ask(job(id, "events(first: 3) {nodes {position}}")).Get("data.job.events.nodes.2.position")
	op.Await(job(id, fmt.Sprintf("events(after: %q) {nodes {type}}", third)), "job.events.nodes.#.type", `["JobStarted","JobSucceeded"]`)
	assert.Equal(t, http.StatusBadRequest, op.Ask(`{jobs {totalCount}}`, "Jobledger-Min-Position: 999999").Status)
	assert.Equal(t, http.StatusBadRequest, op.Ask(`{jobs {totalCount}}`, "Jobledger-Min-Position: soon").Status)
}

func TestWaitingForAndStallsSayWhatHoldsAJob(t *testing.T) {
	op := running(t, processors.Type{Name: "remote"}).As(auth.Operator)
	waits := func(id, words string) { t.Helper(); op.Await(job(id, "waitingFor"), "job.waitingFor", words) }
	failed, behind := op.Submit("echo?queue=f", "fail"), op.Submit("echo?queue=f", "x")
	waits(failed, "it is FAILED until an operator restarts or archives it")
	waits(behind, "behind job "+failed+", which is FAILED. That job's cause: the press is jammed")
	waits(op.Submit("echo?queue=free&queue=f", "x"), `in its queue "f", behind job `+failed+", which is FAILED. That job's cause: the press is jammed")
	waits(op.Submit("echo?depends_on="+failed, "x"), "it depends on job "+failed+", which is FAILED: the press is jammed")
	waits(op.Submit("echo?run_at=2999-01-01T01:00:00+01:00", "x"), fmt.Sprintf("delayed until 2999-01-01T00:00:00Z, as sent by %q", op.Name))

	op.Expect(`mutation {pause(what: QUEUE, name: "p", reason: "audit") {changed}}`, "pause.changed", "1")
	waits(op.Submit("echo?queue=p", "x"), `queue "p" is paused by `+op.Name+" (audit)")
	const stalls = `{stalls {cause queues waiting}}`
	op.Await(stalls, "stalls", `[{"cause":"waiting for a job in another queue: the press is jammed","queues":2,"waiting":2},`+
		`{"cause":"the press is jammed","queues":1,"waiting":2},{"cause":"the queue is paused","queues":1,"waiting":1}]`)

	const lacking = `the queue's owner, node "a", lacks the job type "remote"`
	op.Submit("remote?queue=r2", "x")
	waits(op.Submit("remote?queue=r1", "x"), lacking)
	op.Await(stalls, "stalls.#.queues", `[2,2,1,1]`)
	first := op.Ask(fmt.Sprintf(`{queues(cause: %q, first: 1) {totalCount nodes {name} pageInfo {endCursor}}}`, lacking))
	assert.Equal(t, "2 r1", first.Get("data.queues.totalCount")+" "+first.Get("data.queues.nodes.0.name"))
	op.Await(fmt.Sprintf(`{queues(cause: %q, after: %q) {nodes {name}}}`, lacking, first.Get("data.queues.pageInfo.endCursor")), "queues.nodes.#.name", `["r2"]`)

	assert.Contains(t, op.Ask(`{jobs(filter: {cause: "the queue is paused"}) {totalCount}}`).Get("errors.0.message"), "Resume what is paused")
	assert.Equal(t, "BAD_INPUT", op.Ask(fmt.Sprintf(`mutation {archiveJobs(filter: {cause: %q}, reason: "r") {changed}}`, lacking)).Code())
	op.Await(`{jobs(filter: {cause: "long mended"}) {totalCount}}`, "jobs.totalCount", "0")
	op.Expect(`mutation {archiveJobs(filter: {cause: "the press is jammed"}, reason: "scrap", dryRun: true) {changed position}}`, "archiveJobs", `{"changed":1,"position":null}`)
	op.Expect(`mutation {archiveJobs(filter: {cause: "the press is jammed"}, reason: "scrap") {changed}}`, "archiveJobs.changed", "1")
	op.Await(job(behind, "state"), "job.state", "SUCCEEDED")
	op.Await(job(failed, "events {nodes {actor reason}}"), "job.events.nodes.@reverse.0", fmt.Sprintf(`{"actor":%q,"reason":"scrap"}`, op.Name))
	for _, empty := range []string{``, `states: []`, `search: ""`, `search: " "`} {
		assert.Equal(t, "BAD_INPUT", op.Ask(`mutation {restartJobs(filter: {`+empty+`}) {changed}}`).Code(), empty)
	}
}

func TestARunningJobShowsItsProgressAndCanBeCancelledAndRestarted(t *testing.T) {
	t.Parallel()
	admin := apitest.Start(t, apitest.Options{}).StartNode(app.NodeOptions{Concurrency: 1}).As(auth.Admin)
	retrying := admin.Submit("echo", "retry")
	admin.Await(job(retrying, "state"), "job.state", "RETRYING")
	answer := admin.Ask(job(retrying, "waitingFor retryAt"))
	assert.Equal(t, "retrying at "+answer.Get("data.job.retryAt")[:19]+"Z", answer.Get("data.job.waitingFor"))

	id := admin.Submit("echo", "hang")
	admin.Await(job(id, "progress {done total}"), "job.progress", `{"done":1,"total":4}`)
	admin.Await(job(admin.Submit("echo", "x"), "waitingFor"), "job.waitingFor", `waiting for a free worker on node "a" (held: 1 by job type "echo")`)
	admin.Await(`{cluster {orchestrator nodes {name alive slots running capacity settingsDiffer}}}`, "cluster",
		`{"orchestrator":"a","nodes":[{"name":"a","alive":true,"slots":256,"running":1,"capacity":1,"settingsDiffer":false}]}`)
	admin.Expect(fmt.Sprintf(`mutation {cancelJobs(ids: %q) {changed}}`, id), "cancelJobs.changed", "1")
	admin.Await(job(id, "state"), "job.state", "FAILED")
	admin.Expect(fmt.Sprintf(`mutation {restartJobs(ids: %q) {changed}}`, id), "restartJobs.changed", "1")
	admin.Await(job(id, "attempts"), "job.attempts", "2")

	before := admin.Ask(`mutation {rebuildProjection(name: "jobs") {generation}}`).Get("data.rebuildProjection.generation")
	require.Equal(t, "1", before)
	admin.Await(`{projections {generation rebuilding}}`, "projections.0", `{"generation":2,"rebuilding":false}`)
	assert.Equal(t, "NOT_FOUND", admin.Ask(`mutation {rebuildProjection(name: "nope") {name}}`).Code())
}

func TestAJobIsFoundWhileTheReadModelsLag(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{})
	op := api.As(auth.Operator)
	id := op.Submit("echo", "x")
	assert.Equal(t, "0", op.Ask(`{jobs {totalCount}}`).Get("data.jobs.totalCount"), "a list does not wait for ever")

	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan struct{})
	time.AfterFunc(1500*time.Millisecond, func() { _ = api.Projections.Run(ctx, "test"); close(stopped) })
	defer func() { stop(); <-stopped }()
	assert.Equal(t, "no live executor owns the queue", op.Ask(job(id, "waitingFor")).Get("data.job.waitingFor"))
	assert.JSONEq(t, `{"data":{"job":null}}`, op.Ask(job("00000000-0000-7000-8000-000000000000", "id")).Body)
}

func TestAViewerGetsNoPayloadResultOrLog(t *testing.T) {
	api := running(t)
	id := api.As(auth.Submitter).Submit("echo", "recipe")
	query := job(id, "state payload result events {nodes {data}}")
	auditor := api.As(auth.Auditor)
	auditor.Await(query, "job.[payload,result,events.nodes.4.data.log.text]", `["recipe","recipe","saw recipe\n"]`)

	answer := api.As(auth.Viewer).Ask(query)
	assert.Equal(t, `["FORBIDDEN","FORBIDDEN"]`, answer.Get("errors.#.extensions.code"))
	assert.Equal(t, "6", answer.Get("data.job.events.nodes.4.data.result.size"))
	assert.NotContains(t, answer.Body, "recipe")

	op := api.As(auth.Operator)
	auditor.Await(job(op.Submit("echo", "\xff"), "payload"), "job", `{"payload":null}`)
	auditor.Await(job(op.Submit("echo", ""), "payload"), "job", `{"payload":""}`)
}

func TestALimitedTokenSeesAndTouchesOnlyItsTypes(t *testing.T) {
	api := running(t, processors.Type{Name: "secret", Processor: processors.Func(apitest.Echo)})
	op, limited := api.As(auth.Operator), api.As(auth.Admin, "echo", "other")
	hidden := op.Submit("secret?queue=shared", "fail")
	ids := []string{limited.Submit("echo?queue=shared", "x"), limited.Submit("other?queue=shared", "x"), limited.Submit("echo?queue=own", "fail")}
	op.Submit("secret?queue=private", "x")
	op.Await(`{jobs(filter: {states: FAILED}) {totalCount}}`, "jobs.totalCount", "2")

	page := limited.Ask(`{jobs(first: 2) {totalCount nodes {id} pageInfo {hasNextPage endCursor}}}`)
	assert.Equal(t, fmt.Sprintf(`[3,[%q,%q],true]`, ids[2], ids[1]), page.Get("data.jobs.[totalCount,nodes.#.id,pageInfo.hasNextPage]"))
	limited.Await(fmt.Sprintf(`{jobs(after: %q) {nodes {id}}}`, page.Get("data.jobs.pageInfo.endCursor")), "jobs.nodes.#.id", fmt.Sprintf(`[%q]`, ids[0]))
	all := limited.Ask(fmt.Sprintf(`{job(id: %q) {id} private: queue(name: "private") {name} stats {count} stalls {queues} jobTypes
		queues {totalCount nodes {name}}
		queue(name: "shared") {head {id} jobs(first: 1) {totalCount nodes {waitingFor}} history {nodes {jobId data}}}}`, hidden))
	assert.NotContains(t, all.Body, hidden)
	assert.Equal(t, `[null,null,1,[1,1],["echo","other"],1,["own"],null,2]`,
		all.Get("data.[job,private,stats.5.count,stalls.#.queues,jobTypes,queues.totalCount,queues.nodes.#.name,queue.head,queue.jobs.totalCount]"))
	assert.Equal(t, "BAD_INPUT", limited.Ask(`{jobs(filter: {type: "secret"}) {totalCount}}`).Code())
	assert.Equal(t, ids[0], all.Get("data.queue.history.nodes.0.jobId"))
	assert.Equal(t, "behind a job of another type, which is FAILED", all.Get("data.queue.jobs.nodes.0.waitingFor"))

	limited.Expect(fmt.Sprintf(`mutation {archiveJobs(ids: %q, reason: "r") {refused {reason}}}`, hidden), "archiveJobs.refused.0.reason", "there is no job "+hidden)
	limited.Expect(`mutation {archiveJobs(filter: {states: FAILED}, reason: "r") {changed}}`, "archiveJobs.changed", "1")
	limited.Expect(`mutation {pause(what: TYPE, name: "echo") {changed}}`, "pause.changed", "1")
	for _, query := range []string{
		`mutation {pause(what: EXECUTOR) {changed}}`, `mutation {resume(what: TYPE, name: "secret") {changed}}`, `mutation {rebuildProjection(name: "jobs") {name}}`,
		`mutation {submitJobs(jobs: {type: "secret", payload: {text: ""}}) {position}}`, `{material(number: "1") {number}}`,
	} {
		assert.Equal(t, "FORBIDDEN", limited.Ask(query).Code(), query)
	}
	api.As(auth.Viewer, "SAP-I-01").Await(`{material(number: "1") {number}}`, "material", "")
	assert.Equal(t, http.StatusNotFound, limited.Do(http.MethodGet, "/api/jobs/"+hidden+"/payload", "").Status)
	assert.Equal(t, http.StatusForbidden, limited.Do(http.MethodPost, "/api/jobs/secret", "x").Status)
}

func TestItSpeaksGraphQLOverHTTP(t *testing.T) {
	t.Parallel()
	client := apitest.Start(t, apitest.Options{}).As(auth.Viewer)
	const plain, modern, asJSON = "application/json", "application/graphql-response+json", "Content-Type: application/json"
	for _, c := range []struct {
		method, path, body, header, accept string
		status                             int
		media                              string
	}{
		{"POST", "", `{"query":"{__typename}","variables":null,"operationName":null,"extensions":{}}`, asJSON, "*/*", 200, plain},
		{"POST", "", "\uFEFF" + `{"query":"{__typename}"}`, asJSON, plain + ";q=0.9, " + modern, 200, modern},
		{"GET", "?query={__typename}", "", "X: y", modern, 200, modern},
		{"GET", "?query=mutation{__typename}", "", "X: y", modern, 405, modern},
		{"PUT", "", "", "X: y", plain, 405, plain},
		{"POST", "", `{"query":"{"}`, asJSON, plain, 200, plain},
		{"POST", "", `{"query":"{"}`, asJSON, modern, 400, modern},
		{"POST", "", `{"query":1}`, asJSON, plain, 400, plain},
		{"POST", "", `{"query":"{__typename}","variables":[]}`, asJSON, plain, 400, plain},
		{"POST", "", `[{"query":"{__typename}"}]`, asJSON, plain, 400, plain},
		{"POST", "", strings.Repeat(" ", 4*apitest.MaxPayload), asJSON, modern, 413, modern},
		{"POST", "", `{}`, asJSON, plain, 400, plain},
		{"POST", "", `{"query":"{__typename}"}`, "Content-Type: text/plain", plain, 415, plain},
		{"POST", "", `{"query":"{__typename}"}`, asJSON, "image/png", 406, plain},
	} {
		answer := client.Do(c.method, "/graphql"+c.path, c.body, c.header, "Accept: "+c.accept)
		assert.Equal(t, c.status, answer.Status, "%v: %s", c, answer.Body)
		assert.Equal(t, c.media+"; charset=utf-8", answer.Header.Get("Content-Type"), c)
		assert.True(t, c.status == http.StatusOK || answer.Code() != "", answer.Body)
	}
}

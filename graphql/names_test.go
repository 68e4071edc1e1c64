package graphql_test

import (
	"net/http"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestQueriesFindAMaterialsQueueByItsPaddedNumber(t *testing.T) {
	const padded = `"000000000000077777"`
	admin := running(t).As(auth.Admin)
	stream := admin.Subscribe(`subscription {events(queue: ` + padded + `) {type queue}}`)
	id := admin.Submit("echo?queue=77777", "x")
	assert.Equal(t, []string{`["JobCreated","77777"]`}, stream.Take(1, "data.events.[type,queue]"))
	admin.Await(`{queue(name: `+padded+`) {name history(first: 1) {nodes {jobId}}}}`, "queue.[name,history.nodes.0.jobId]", `["77777","`+id+`"]`)
	for _, field := range []string{"queue", "search"} {
		admin.Await(`{jobs(filter: {`+field+`: `+padded+`}) {totalCount nodes {id}}}`, "jobs.[totalCount,nodes.0.id]", `[1,"`+id+`"]`)
	}

	own := admin.Submit("echo?queue=000000000000077777", "y")
	admin.Await(`{queue(name: `+padded+`) {name jobs {nodes {id}}}}`, "queue.[name,jobs.nodes.#.id]", `[`+padded+`,["`+own+`"]]`)
	admin.Expect(`mutation {holdQueue(name: "77777", reason: "case 1") {warnings}}`, "holdQueue.warnings", "[]")
	admin.Await(`{queue(name: `+padded+`) {hold {queue}}}`, "queue.hold.queue", "77777")

	mistyped := admin.Ask(`mutation {holdQueue(name: "7777", reason: "case 2") {warnings}}`)
	assert.Contains(t, mistyped.Get("data.holdQueue.warnings.0"), `the queue "7777" has no history`)
	admin.Await(`{holds {queue hasHistory}}`, "holds", `[{"queue":"7777","hasHistory":false},{"queue":"77777","hasHistory":true}]`)
}

func TestATokenLimitedToTypesLearnsNoIDOfAnotherType(t *testing.T) {
	api := running(t)
	admin, limited := api.As(auth.Admin), api.As(auth.Operator, "echo")
	secret := admin.Submit("other?queue=shared", "fail", "Idempotency-Key: k")
	own := limited.Submit("echo?queue=mine", "fail", "Idempotency-Key: k")

	conflict := limited.Do(http.MethodPost, "/api/jobs/echo?queue=shared", "x", "Idempotency-Key: k")
	assert.Equal(t, http.StatusConflict, conflict.Status)
	assert.NotContains(t, conflict.Body, secret)
	assert.Contains(t, limited.Do(http.MethodPost, "/api/jobs/echo?queue=mine", "x", "Idempotency-Key: k").Body, own)
	assert.Contains(t, admin.Do(http.MethodPost, "/api/jobs/echo?queue=shared", "x", "Idempotency-Key: k").Body, secret)

	probe := limited.Do(http.MethodPost, "/api/jobs/echo?depends_on="+secret, "x")
	assert.Equal(t, http.StatusBadRequest, probe.Status)
	assert.Contains(t, probe.Body, "does not exist")

	dependent := admin.Submit("echo?depends_on="+secret+"&depends_on="+own, "x")
	all := `{job(id: "` + dependent + `") {dependsOn waitingFor events {nodes {type data}}} refusedMessages {nodes {dependsOn}}}`
	require.Contains(t, admin.Ask(all).Body, secret)
	limited.Await(all, "job.dependsOn", `["`+own+`"]`)
	assert.NotContains(t, limited.Ask(all).Body, secret)

	admin.Await(`{job(id: "`+secret+`") {state}}`, "job.state", "FAILED")
	admin.Expect(`mutation {archiveJobs(ids: "`+secret+`", reason: "r") {changed}}`, "archiveJobs.changed", "1")
	admin.Await(all, "job.dependsOn", `["`+own+`"]`)
	seen := limited.Ask(all).Body
	assert.Contains(t, seen, "JobDependencyFinished")
	assert.NotContains(t, seen, secret)
}

func TestARefusedMessageLosesNoParameterInSilence(t *testing.T) {
	operator := running(t).As(auth.Operator)
	for _, target := range []string{"echo?run_at=tomorrow", "echo?depends_on=7&run_at=2999-01-01T00:00:00Z", "echo?qeue=a", "echo?priority=urgent", "echo?prio=low&queue=b"} {
		require.Equal(t, http.StatusBadRequest, operator.Do(http.MethodPost, "/api/jobs/"+target, "x").Status)
	}
	list := operator.Ask(`{refusedMessages {nodes {id malformed}}}`)
	require.JSONEq(t, `[["run_at"], ["depends_on"], ["unknown"], ["priority"], ["unknown"]]`, list.Get("data.refusedMessages.nodes.#.malformed"))
	for i, mending := range []struct{ given, field, want string }{
		{`runAt: "2998-01-01T00:00:00Z"`, "runAt", "2998-01-01T00:00:00"},
		{`dependsOn: []`, "runAt", "2999-01-01T00:00:00"},
		{`queues: "wanted"`, "queue", "wanted"},
		{`priority: HIGH`, "priority", "HIGH"},
		{`priority: LOW`, "priority", "LOW"},
	} {
		submit := `mutation {it: submitRefusedMessage(id: "` + list.Get("data.refusedMessages.nodes."+strconv.Itoa(i)+".id") + `" `
		assert.Equal(t, "BAD_INPUT", operator.Ask(submit+`) {position}}`).Code())
		made := operator.Ask(submit + mending.given + `) {jobs {id}}}`)
		require.Empty(t, made.Code(), made.Body)
		job := operator.Ask(`{job(id: "` + made.Get("data.it.jobs.0.id") + `") {runAt queue priority}}`)
		assert.Contains(t, job.Get("data.job."+mending.field), mending.want)
	}
}

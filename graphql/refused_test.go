package graphql_test

import (
	"fmt"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestAnUnreadableRequestIsKeptExactlyForThoseWhoMaySeeIt(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{})
	sap, operator := api.As(auth.Submitter), api.As(auth.Operator)
	for range 2 {
		answer := sap.Do(http.MethodPost, "/api/jobs/SAP-I-01?queue=q%00", "<a>\xfc\x00", "Content-Type: text/xml", "Idempotency-Key: k")
		require.Equal(t, http.StatusBadRequest, answer.Status)
	}
	require.Equal(t, http.StatusNotFound, sap.Do(http.MethodPost, "/api/jobs/ecko", "1").Status)
	require.Equal(t, http.StatusBadRequest, sap.Do(http.MethodPost, "/api/jobs/echo?qeue=a", "2").Status)
	require.Equal(t, "BAD_INPUT", sap.Ask(`mutation {submitJobs(jobs: {type: "SAP-I-01", payload: {text: "3"}}) {position}}`).Code())
	require.Equal(t, http.StatusUnauthorized, api.Nobody().Do(http.MethodPost, "/api/jobs/SAP-I-01", "not kept").Status)
	require.Equal(t, http.StatusForbidden, api.As(auth.Submitter, "echo").Do(http.MethodPost, "/api/jobs/SAP-I-01", "not kept").Status)

	list := operator.Ask(`{refusedMessages {nodes {id times type idempotencyKey sender source contentType reason payload payloadBase64}}}`)
	nodes := func(path string) string { return list.Get("data.refusedMessages.nodes." + path) }
	require.JSONEq(t, `[null, "1", "2", "3"]`, nodes("#.payload"), list.Body)
	assert.JSONEq(t, `["http", "http", "http", "graphql"]`, nodes("#.source"))
	assert.JSONEq(t, fmt.Sprintf(`[2, "SAP-I-01", "k", %q, "text/xml", "PGE+/AA="]`, sap.Name), nodes("0.[times,type,idempotencyKey,sender,contentType,payloadBase64]"))
	assert.Contains(t, nodes("2.reason"), "qeue")

	cursor := operator.Ask(`{refusedMessages(first: 3) {pageInfo {endCursor}}}`).Get("data.refusedMessages.pageInfo.endCursor")
	operator.Await(`{refusedMessages(after: "`+cursor+`") {nodes {payload}}}`, "refusedMessages.nodes.#.payload", `["3"]`)
	for _, field := range []string{"payload", "payloadBase64"} {
		assert.Equal(t, "FORBIDDEN", api.As(auth.Viewer).Ask(`{refusedMessages {nodes {`+field+`}}}`).Code())
	}
	limited, first := api.As(auth.Operator, "echo"), `"`+nodes("0.id")+`"`
	limited.Await(`{refusedMessages {totalCount}}`, "refusedMessages.totalCount", "1")
	limited.Await(`{refusedMessage(id: `+first+`) {id}}`, "refusedMessage", "")
	assert.Equal(t, "NOT_FOUND", limited.Ask(`mutation {submitRefusedMessage(id: `+first+`, type: "echo") {position}}`).Code())
	assert.Equal(t, "FORBIDDEN", limited.Ask(`mutation {submitRefusedMessage(id: "`+nodes("2.id")+`", type: "other") {position}}`).Code())
	discard := `mutation {discardRefusedMessages(ids: ` + first + `)}`
	assert.Equal(t, "[]", limited.Ask(discard).Get("data.discardRefusedMessages"))
	assert.Equal(t, "["+first+"]", operator.Ask(discard).Get("data.discardRefusedMessages"))
	operator.Await(`{refusedMessages {totalCount}}`, "refusedMessages.totalCount", "3")
}

func TestARefusedMessageBecomesOneJobHoweverOftenItIsSubmitted(t *testing.T) {
	t.Parallel()
	operator := apitest.Start(t, apitest.Options{}).As(auth.Operator)
	operator.Do(http.MethodPost, "/api/jobs/ecko", "hello")
	id := operator.Ask(`{refusedMessages {nodes {id}}}`).Get("data.refusedMessages.nodes.0.id")
	submit := func(mending string) apitest.Answer {
		return operator.Ask(`mutation {it: submitRefusedMessage(id: "` + id + `" ` + mending + `) {jobs {id duplicate}}}`)
	}
	require.Equal(t, "NOT_FOUND", submit("").Code())
	operator.Await(`{refusedMessages {totalCount}}`, "refusedMessages.totalCount", "1")

	answers := make([]apitest.Answer, 8)
	var operators sync.WaitGroup
	for i := range answers {
		operators.Go(func() { answers[i] = submit(fmt.Sprintf(`type: "echo" queues: "q%d"`, i%2)) })
	}
	operators.Wait()
	outcomes, jobs := map[string]int{}, map[string]bool{}
	for _, answer := range answers {
		outcomes[answer.Code()+answer.Get("data.it.jobs.0.duplicate")]++
		if answer.Code() == "" {
			jobs[answer.Get("data.it.jobs.0.id")] = true
		}
	}
	assert.Equal(t, map[string]int{"false": 1, "true": 3, "KEY_REUSED": 4}, outcomes)
	assert.Len(t, jobs, 1)
	operator.Await(`{refusedMessages {totalCount}}`, "refusedMessages.totalCount", "0")
}

package graphql_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestActivityCountsWhatHappenedForTheTypesThatTheCallerSees(t *testing.T) {
	api := running(t)
	op := api.As(auth.Operator)
	op.Submit("echo", "x")
	op.Submit("echo", "fail")
	op.Submit("other", "x")
	const year = `{activity(from: "2000-01-01T00:00:00Z", stepSeconds: 2147482800%s) {created succeeded failed waiting {count} duration {count}}}`
	op.Await(fmt.Sprintf(year, ""), "activity.@reverse.0", `{"created":3,"succeeded":2,"failed":1,"waiting":{"count":3},"duration":{"count":3}}`)
	op.Await(fmt.Sprintf(year, `, type: "other"`), "activity.@reverse.0.created", "1")
	limited := api.As(auth.Viewer, "echo")
	limited.Await(fmt.Sprintf(year, ""), "activity.@reverse.0.created", "2")
	assert.Equal(t, "BAD_INPUT", limited.Ask(fmt.Sprintf(year, `, type: "other"`)).Code())
	op.Await(`{activity {seconds created}}`, "activity.0", `{"seconds":30,"created":0}`)

	for arguments, words := range map[string]string{
		`stepSeconds: 1`: "limit is 1000", `stepSeconds: 90`: "whole minutes", `stepSeconds: -60`: "whole minutes", `from: "2999-01-01T00:00:00Z"`: "before to",
		`from: "2001-01-01T00:00:00Z", to: "2001-01-01T00:01:00Z", stepSeconds: 1`: "reach back 24 hours",
	} {
		answer := op.Ask(`{activity(` + arguments + `) {start}}`)
		assert.Equal(t, "BAD_INPUT", answer.Code(), arguments)
		assert.Contains(t, answer.Get("errors.0.message"), words)
	}
}

func TestOperatorActionsAreListedAcrossQueuesNewestFirst(t *testing.T) {
	api := running(t)
	op, admin := api.As(auth.Operator), api.As(auth.Admin)
	first, second := op.Submit("echo?queue=a", "fail"), op.Submit("other?queue=b", "fail")
	op.Await(`{jobs(filter: {states: FAILED}) {totalCount}}`, "jobs.totalCount", "2")
	op.Expect(fmt.Sprintf(`mutation {restartJobs(ids: %q, reason: "oiled") {changed}}`, first), "restartJobs.changed", "1")
	op.Expect(fmt.Sprintf(`mutation {archiveJobs(ids: %q, reason: "scrap") {changed}}`, second), "archiveJobs.changed", "1")
	admin.Expect(`mutation {pause(what: QUEUE, name: "c") {changed}}`, "pause.changed", "1")

	const two = `{operatorActions(first: 2) {nodes {type queue reason} pageInfo {endCursor}}}`
	op.Await(two, "operatorActions.nodes", `[{"type":"Paused","queue":"c","reason":null},{"type":"JobArchived","queue":"b","reason":"scrap"}]`)
	op.Await(fmt.Sprintf(`{operatorActions(after: %q) {nodes {jobId actor} pageInfo {hasNextPage}}}`, op.Ask(two).Get("data.operatorActions.pageInfo.endCursor")),
		"operatorActions.[nodes,pageInfo.hasNextPage]", fmt.Sprintf(`[[{"jobId":%q,"actor":%q},{"jobId":null,"actor":"node:a"}],false]`, first, op.Name))
	op.Await(fmt.Sprintf(`{operatorActions(actor: %q) {nodes {type}}}`, admin.Name), "operatorActions.nodes.#.type", `["Paused"]`)
	op.Await(`{operatorActions(eventTypes: "JobArchived") {nodes {queue}}}`, "operatorActions.nodes.#.queue", `["b"]`)
	api.As(auth.Viewer, "echo").Await(`{operatorActions(first: 1) {nodes {reason}}}`, "operatorActions.nodes.#.reason", `["oiled"]`)
}

func TestALegalHoldIsOneActionThatNamesItsQueue(t *testing.T) {
	admin := running(t).As(auth.Admin)
	admin.Expect(`mutation {holdQueue(name: "q", reason: "case 17") {changed}}`, "holdQueue.changed", "1")
	admin.Expect(`mutation {releaseQueue(name: "q") {changed}}`, "releaseQueue.changed", "1")
	admin.Await(`{operatorActions {nodes {type queue}}}`, "operatorActions.nodes",
		`[{"type":"QueueReleased","queue":"q"},{"type":"QueueHeld","queue":"q"},{"type":"ConfigurationChanged","queue":null}]`)
}

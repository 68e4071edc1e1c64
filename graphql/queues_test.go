package graphql_test

import (
	"fmt"
	"testing"

	"github.com/jobledger/jobledger/internal/auth"
)

func TestEachQueueInAListGetsItsOwnJobsAndHistory(t *testing.T) {
	op := running(t).As(auth.Operator)
	op.Expect(`mutation {pause(what: ORCHESTRATOR) {changed} b: pause(what: QUEUE, name: "b") {changed}}`, "b.changed", "1")
	a, unit, b, c := op.Submit("echo?queue=a", "x"), op.Submit("echo?queue=a&queue=b", "x"), op.Submit("echo?queue=b", "x"), op.Submit("echo?queue=c", "x")
	op.Submit("echo?queue=a", "x")
	const query = `{queues {nodes {jobs(first: 2) {totalCount nodes {id} pageInfo {hasNextPage}} history(first: 2) {nodes {type jobId}}}}}`
	op.Await(query, "queues.nodes.#.jobs.[nodes.#.id,totalCount,pageInfo.hasNextPage]", fmt.Sprintf(`[[[%q,%q],3,true],[[%[2]q,%q],2,false],[[%q],1,false]]`, a, unit, b, c))
	op.Await(query, "queues.nodes.#.history.nodes.0.[type,jobId]", fmt.Sprintf(`[["JobCreated",%q],["Paused",null],["JobCreated",%q]]`, a, c))
	op.Await(query, "queues.nodes.1.history.nodes.1.jobId", unit)
}

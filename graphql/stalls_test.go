package graphql_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestStallsFollowDependenciesAndUnitsToWhatIsStuck(t *testing.T) {
	api := running(t, processors.Type{Name: "secret", Processor: processors.Func(apitest.Echo)})
	op := api.As(auth.Operator)
	const stalls, all = `{stalls {cause queues waiting}}`, "stalls.#.[cause,queues,waiting]"
	const afar = "waiting for a job in another queue: "

	delayed := op.Submit("echo?queue=later&run_at=2999-01-01T00:00:00Z", "x")
	failed := op.Submit("secret?queue=f", "fail")
	last := op.Submit("echo?queue=f", "x")
	for i := range 30 { // longer than waitingChain goes, and each by its second dependency
		last = op.Submit(fmt.Sprintf("echo?queue=chain%02d&depends_on=%s&depends_on=%s", i, delayed, last), "x")
	}
	op.Submit("echo?queue=u1&queue=chain29&queue=u2", "x")
	op.Submit("echo?queue=u2", "x")
	op.Await(stalls, all, `[["`+afar+`the press is jammed",32,34],["the press is jammed",1,1]]`)
	op.Await(`{queues(cause: "`+afar+`the press is jammed", first: 1) {totalCount nodes {name}}}`, "queues.[totalCount,nodes.0.name]", `[32,"chain00"]`)
	assert.Contains(t, op.Ask(`mutation {restartJobs(filter: {cause: "`+afar+`the press is jammed"}) {changed}}`).Get("errors.0.message"),
		`Repair the jobs of the cause "the press is jammed"`)
	assert.Equal(t, "BAD_INPUT", op.Ask(`{archivePreview(filter: {cause: "`+afar+`the press is jammed"}) {complete}}`).Code())
	api.As(auth.Viewer, "echo").Await(stalls, all, `[["`+afar+`it is of another type, and stuck",32,34],["behind a job of another type, and stuck",1,1]]`)

	op.Expect(`mutation {pause(what: TYPE, name: "secret") {changed}}`, "pause.changed", "1")
	op.Expect(fmt.Sprintf(`mutation {restartJobs(ids: %q) {changed}}`, failed), "restartJobs.changed", "1")
	op.Await(stalls, all, `[["`+afar+`job type \"secret\" is paused",32,34],["job type \"secret\" is paused",1,2]]`)

	op.Expect(fmt.Sprintf(`mutation {archiveJobs(ids: %q, reason: "r") {changed}}`, failed), "archiveJobs.changed", "1")
	op.Await(stalls, "stalls.#.[queues,waiting]", `[[32,34]]`)
	assert.Contains(t, op.Ask(stalls).Get("data.stalls.0.cause"), afar+"the head of the queue is delayed")

	op.Expect(`mutation {pause(what: QUEUE, name: "chain29") {changed}}`, "pause.changed", "1")
	op.Await(stalls, "stalls.#.[queues,waiting]", `[[29,29],[3,5]]`)
	assert.Equal(t, "the queue is paused", op.Ask(stalls).Get("data.stalls.1.cause"))
}

func TestAWaitingChainIsAsLongAsWasAskedFor(t *testing.T) {
	op := running(t).As(auth.Operator)
	failed := op.Submit("echo?queue=f", "fail")
	second := op.Submit("echo?depends_on="+failed, "x")
	third := op.Submit("echo?depends_on="+second, "x")
	const chains = `all: waitingChain {job {id}} one: waitingChain(first: 1) {job {id}} none: waitingChain(first: 0) {job {id}}`
	op.Await(job(third, chains), "job.[all.#.job.id,one.#.job.id,none.#]", fmt.Sprintf(`[[%[1]q,%[2]q],[%[1]q],0]`, second, failed))
}

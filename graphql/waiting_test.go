package graphql_test

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
)

const stallsQuery, stallRows = `{stalls {kind cause queues waiting}}`, "stalls.#.[kind,cause,queues,waiting]"

func TestAnOutageCountsEveryQueueThatItHolds(t *testing.T) {
	t.Parallel()
	const cause = "POST http://mes:8080 answered 503"
	var back atomic.Bool
	mes := processors.Type{Name: "to-mes", Resources: []string{"mes"}, Backoff: time.Hour, Processor: processors.Func(func(context.Context, *processors.Job) error {
		if back.Load() {
			return nil
		}
		return processors.Unavailable(processors.WithSummary(errors.New("the reply quotes the payload"), cause), 0)
	})}
	api := apitest.Start(t, apitest.Options{
		Types:  []processors.Type{mes},
		System: func(o *app.Options) { o.Resources = map[string]domain.Limit{"mes": {Concurrency: 1}} },
	}).StartNode(app.NodeOptions{})
	viewer, op := api.As(auth.Viewer), api.As(auth.Operator)
	var last string
	for i := range 20 {
		last = op.Submit(fmt.Sprintf("to-mes?queue=m%02d", i), "x")
	}
	behind := op.Submit("echo?queue=m19", "x")

	viewer.Await(`{stalls {kind cause queues}}`, "stalls", `[{"kind":"OUTAGE","cause":"`+cause+`","queues":20}]`)
	viewer.Await(`{queues(cause: "`+cause+`") {totalCount}}`, "queues.totalCount", "20")
	viewer.Await(`{resources {outage}}`, "resources.0.outage", cause)
	for _, id := range []string{last, behind} {
		words := viewer.Ask(job(id, "waitingFor")).Get("data.job.waitingFor")
		assert.Contains(t, words, `the system behind job type "to-mes" is unavailable since`)
		assert.Contains(t, words, cause)
	}
	api.As(auth.Viewer, "echo").Await(stallsQuery, stallRows, `[["HIDDEN","behind a job of another type, and stuck",1,1]]`)
}

func TestWorkersThatStandStillAreAStallThatNamesTheirHolder(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{}).StartNode(app.NodeOptions{Concurrency: 1})
	op, limited := api.As(auth.Operator), api.As(auth.Viewer, "other")
	hanging := op.Submit("echo?queue=h", "hang")
	op.Await(job(hanging, "state"), "job.state", "RUNNING")
	op.Submit("echo?queue=h", "x")
	waiting := op.Submit("other?queue=o", "x")

	op.Await(stallsQuery, stallRows, `[["WORKERS","all workers of node \"a\" are busy with job type \"echo\"",1,1]]`)
	op.Await(`{waits {kind stalled waiting}}`, "waits.#.[kind,stalled,waiting]", `[["WORKERS",true,1],["TURN",false,1]]`)
	op.Await(`{queues(cause: "behind a job that is running") {nodes {name}}}`, "queues.nodes.#.name", `["h"]`)
	limited.Await(stallsQuery, stallRows, `[["WORKERS","all workers of node \"a\" are busy with other job types",1,1]]`)
	limited.Await(job(waiting, "waitingFor"), "job.waitingFor", `waiting for a free worker on node "a" (held: 1 by other job types)`)

	assert.Equal(t, "1", op.Ask(fmt.Sprintf(`mutation {cancelJobs(ids: %q) {changed}}`, hanging)).Get("data.cancelJobs.changed"))
	op.Await(`{waits {kind}}`, "waits.#.kind", `["FAILED"]`)
}

func TestAResourceWhoseHoldersStandStillIsAStall(t *testing.T) {
	t.Parallel()
	op := apitest.Start(t, apitest.Options{
		Types:  []processors.Type{{Name: "press", Resources: []string{"line"}, Processor: processors.Func(apitest.Echo)}},
		System: func(o *app.Options) { o.Resources = map[string]domain.Limit{"line": {Concurrency: 1}} },
	}).StartNode(app.NodeOptions{}).As(auth.Operator)
	op.Await(job(op.Submit("press", "hang"), "state"), "job.state", "RUNNING")
	op.Await(job(op.Submit("press", "x"), "waitingFor"), "job.waitingFor", `waiting for a permit of resource "line" (held: 1 by job type "press")`)
	op.Await(stallsQuery, stallRows, `[["LIMIT","waiting for a permit of resource \"line\"",1,1]]`)
}

func TestADelayedHeadIsAStallOnlyForTheJobsThatAreDue(t *testing.T) {
	api := running(t)
	sender, op := api.As(auth.Submitter), api.As(auth.Operator)
	const later = "&run_at=2999-01-01T00:00:00Z"
	head := sender.Submit("echo?queue=q"+later, "x")
	op.Submit("echo?queue=q"+later, "x")
	op.Await(`{waits {kind} stats {count}}`, "waits", `[]`)

	due := op.Submit("echo?queue=q", "x")
	op.Await(stallsQuery, stallRows, fmt.Sprintf(`[["DELAYED","the head of the queue is delayed, and was sent by \"%s\"",1,1]]`, sender.Name))
	assert.Contains(t, op.Ask(job(due, "waitingFor")).Get("data.job.waitingFor"), fmt.Sprintf("delayed until 2999-01-01T00:00:00Z, as sent by %q", sender.Name))
	assert.Contains(t, op.Ask(job(due, "waitingFor")).Get("data.job.waitingFor"), "behind job "+head)
}

func TestASilentAgentsQueuesAreStalled(t *testing.T) {
	op := running(t, processors.Type{Name: "print", Agent: "plant-7", Processor: processors.Func(apitest.Echo)}).As(auth.Operator)
	first := op.Submit("print?queue=p", "x")
	op.Submit("print?queue=p", "x")
	op.Await(stallsQuery, stallRows, `[["SILENT_AGENT","agent \"plant-7\" is silent",1,2]]`)
	op.Await(job(first, "waitingFor"), "job.waitingFor", `it was handed to agent "plant-7", which has never called`)
}

func TestALimitedCallerLearnsThatItsJobIsStuckAndNotByWhat(t *testing.T) {
	api := running(t)
	op, limited := api.As(auth.Operator), api.As(auth.Viewer, "echo")
	failed := op.Submit("other?queue=q", "fail")
	op.Submit("other?queue=q", "x")
	op.Submit("other?queue=private", "fail")
	op.Submit("echo?queue=q", "x")
	dependent := op.Submit("echo?queue=d&depends_on="+failed, "x")
	limited.Await(stallsQuery, stallRows,
		`[["HIDDEN","behind a job of another type, and stuck",1,1],["HIDDEN","waiting for a job in another queue: it is of another type, and stuck",1,1]]`)
	limited.Await(`{queues(cause: "behind a job of another type, and stuck") {nodes {name}}}`, "queues.nodes.#.name", `["q"]`)
	limited.Await(job(dependent, "waitingFor"), "job.waitingFor", "it depends on a job of another type, which is FAILED")
}

func TestALimitedCallersJobSaysThatItIsStuckWhereTheStateAheadLooksHealthy(t *testing.T) {
	api := running(t)
	op, limited := api.As(auth.Operator), api.As(auth.Viewer, "echo")
	op.Await(job(op.Submit("other?queue=runs", "hang"), "state"), "job.state", "RUNNING")
	limited.Await(job(op.Submit("echo?queue=runs", "x"), "waitingFor"), "job.waitingFor", "behind a job of another type, which is RUNNING")

	const stuck = " a job of another type, which is QUEUED. The job of another type is stuck"
	op.Submit("other?queue=late&run_at=2999-01-01T00:00:00Z", "x")
	limited.Await(job(op.Submit("echo?queue=late", "x"), "waitingFor"), "job.waitingFor", "behind"+stuck)
	op.Submit("other?queue=f", "fail")
	dependent := op.Submit("echo?depends_on="+op.Submit("other?queue=f", "x"), "x")
	limited.Await(job(dependent, "waitingFor"), "job.waitingFor", "it depends on"+stuck)
}

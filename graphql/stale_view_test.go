package graphql_test

import (
	"fmt"
	"testing"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestACommandForWhatItsDryRunSelectedTakesNoOtherJob(t *testing.T) {
	op := running(t).As(auth.Operator)
	const delayed = "echo?run_at=2999-01-01T00:00:00Z&queue="
	counted := op.Submit(delayed+"a", "x")
	op.Expect(`mutation {archiveJobs(filter: {type: "echo"}, reason: "r", dryRun: true) {selected}}`, "archiveJobs.selected", fmt.Sprintf("[%q]", counted))
	op.Submit(delayed+"b", "x")
	op.Expect(fmt.Sprintf(`mutation {archiveJobs(filter: {type: "echo", ids: [%q]}, reason: "r") {changed selected}}`, counted),
		"archiveJobs", `{"changed":1,"selected":[]}`)
	op.Await(job(counted, "state"), "job.state", "ARCHIVED")

	copied := op.Ask(fmt.Sprintf(`mutation {resubmitJobs(ids: %q, reason: "r") {copies}}`, counted)).Get("data.resubmitJobs.copies.0")
	op.Await(job(copied, "copyOf inheritsEdit"), "job", fmt.Sprintf(`{"copyOf":%q,"inheritsEdit":false}`, counted))
}

func TestACopyInheritsAnEditOverAnyNumberOfSteps(t *testing.T) {
	op := running(t).As(auth.Operator)
	id := op.Submit("echo?queue=q", "fail")
	op.Await(job(id, "state"), "job.state", "FAILED")
	op.Expect(fmt.Sprintf(`mutation {editJob(id: %q, payload: {text: "x"}, reason: "r") {changed}}`, id), "editJob.changed", "1")
	op.Expect(fmt.Sprintf(`mutation {restartJobs(ids: %q) {changed}}`, id), "restartJobs.changed", "1")
	op.Await(job(id, "state inheritsEdit"), "job", `{"state":"SUCCEEDED","inheritsEdit":false}`)
	for range 2 {
		id = op.Ask(fmt.Sprintf(`mutation {resubmitJobs(ids: %q, reason: "r") {copies}}`, id)).Get("data.resubmitJobs.copies.0")
		op.Await(job(id, "state inheritsEdit"), "job", `{"state":"SUCCEEDED","inheritsEdit":true}`)
	}
}

func TestALimitIsChangedOnlyIfTheExpectedOneIsInForce(t *testing.T) {
	t.Parallel()
	op := apitest.Start(t, apitest.Options{System: func(opts *app.Options) {
		opts.Resources = map[string]domain.Limit{"oven": {Concurrency: 4}}
	}}).StartNode(app.NodeOptions{}).As(auth.Operator)
	for _, step := range []struct{ call, changed string }{
		{`limitResource(name: "oven", concurrency: 1, rate: "5/s", expected: {overridden: false})`, "1"},
		{`limitResource(name: "oven", concurrency: 9, expected: {overridden: false, concurrency: 4})`, "0"},
		{`resetResource(name: "oven", expected: {overridden: true, concurrency: 1})`, "0"},
		{`resetResource(name: "oven", expected: {overridden: true, concurrency: 1, rate: "5/s"})`, "1"},
		{`limitResource(name: "oven", concurrency: 9, expected: {overridden: true, concurrency: 1, rate: "5/s"})`, "0"},
	} {
		op.Expect(`mutation {outcome: `+step.call+` {changed}}`, "outcome.changed", step.changed)
	}
	op.Await(`{resources {concurrency overridden}}`, "resources", `[{"concurrency":4,"overridden":false}]`)
}

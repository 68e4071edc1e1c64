package graphql_test

import (
	"context"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
)

func TestALimitedTokenLearnsNothingOfOtherTypesFromAFlowAndNeverFindsItComplete(t *testing.T) {
	pass := processors.Func(func(ctx context.Context, job *processors.Job) error {
		return job.FollowUp(ctx, processors.FollowUp{Type: "echo", Payload: job.Payload, Queues: []string{"out"}})
	})
	api := running(t, processors.Type{Name: "secret", Processor: pass, Routes: []string{"echo", "other"}})
	op, below, above := api.As(auth.Operator), api.As(auth.Operator, "echo"), api.As(auth.Operator, "secret")
	root := op.Submit("secret?queue=secret-queue", "x")
	trace := func(id string) string {
		return fmt.Sprintf(`{trace(id: %q) {id verdict hidden jobCount jobs {id type parentId level job {events {nodes {data}}}}}}`, id)
	}
	op.Await(trace(root), "trace.verdict", "COMPLETE")
	child := op.Ask(trace(root)).Get("data.trace.jobs.1.id")

	const flows = `{flows {types {type received passedOn {type count configured}}}}`
	op.Expect(flows, `flows.types.#(type=="secret").passedOn`, `[{"type":"echo","count":1,"configured":true},{"type":"other","count":0,"configured":true}]`)
	below.Expect(flows, "flows.types", `[{"type":"echo","received":1,"passedOn":[]}]`)
	above.Expect(flows, "flows.types", `[{"type":"secret","received":1,"passedOn":[]}]`)

	above.Expect(trace(root), "trace.[verdict,hidden,jobCount]", `["UNKNOWN",true,1]`)
	below.Expect(trace(child), "trace.[verdict,hidden,jobCount]", `["UNKNOWN",true,1]`)
	below.Expect(trace(root), "trace", "")
	below.Expect(`{traces {nodes {id}}}`, "traces.nodes.#.id", fmt.Sprintf("[%q]", child))
	assert.NotContains(t, above.Ask(trace(root)).Body, child)
	for _, hidden := range []string{root, "secret"} {
		assert.NotContains(t, below.Ask(trace(child)).Body, hidden)
	}

	const passedOn = `{jobs(filter: {parentType: "secret"}) {nodes {id}}}`
	assert.Contains(t, op.Ask(passedOn).Body, child)
	assert.NotContains(t, below.Ask(passedOn).Body, child)
	for _, operation := range []string{`{queue(name: "out") {related {queues}}}`, `{history(queues: "out") {nodes {type}}}`} {
		assert.Empty(t, api.As(auth.Viewer).Ask(operation).Code())
		assert.Equal(t, "FORBIDDEN", below.Ask(operation).Code())
	}
}

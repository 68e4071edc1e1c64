package graphql_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
)

func TestAFlowShowsEachCallerOnlyWhatItsRoleAndTypesAllow(t *testing.T) {
	route := processors.Func(func(ctx context.Context, job *processors.Job) error {
		own := processors.Payload{Data: []byte(confidential)}
		return errors.Join(
			job.FollowUp(ctx, processors.FollowUp{Type: "refused", Payload: own}),
			job.FollowUp(ctx, processors.FollowUp{Type: "skip", Payload: job.Payload}),
			job.FollowUp(ctx, processors.FollowUp{Type: "echo", Payload: job.Payload}))
	})
	refused := processors.Func(func(_ context.Context, job *processors.Job) error {
		job.SetSent(processors.Payload{ContentType: "text/plain", Data: []byte("mapped " + confidential)})
		return processors.Permanent(errors.New("refused"))
	})
	skip := processors.Func(func(_ context.Context, job *processors.Job) error {
		job.Ignore("nobody wants it")
		return nil
	})
	api := running(t, processors.Type{Name: "route", Processor: route},
		processors.Type{Name: "refused", Processor: refused}, processors.Type{Name: "skip", Processor: skip})
	op := api.As(auth.Operator)
	root := op.Submit("route?queue=q", "x")
	op.Await(job(root, "children {nodes {state}}"), "job.children.nodes.#.state", `["FAILED","SUCCEEDED","SUCCEEDED"]`)
	ids := op.Ask(job(root, "children {nodes {id}}"))
	failed, echo := ids.Get("data.job.children.nodes.0.id"), ids.Get("data.job.children.nodes.2.id")

	first := op.Ask(job(root, "parent {id} origin {id} awaitsFollowUps children(first: 1) {totalCount pageInfo {endCursor}}"))
	assert.Contains(t, first.Body, `"parent":null,"origin":null,"awaitsFollowUps":false,"children":{"totalCount":3,`)
	rest := fmt.Sprintf(`children(after: %q) {nodes {ignored sent parent {type} origin {type}}}`, first.Get("data.job.children.pageInfo.endCursor"))
	const links = `"sent":null,"parent":{"type":"route"},"origin":{"type":"route"}`
	op.Expect(job(root, rest), "job.children.nodes", `[{"ignored":"nobody wants it",`+links+`},{"ignored":null,`+links+`}]`)

	chain := []string{echo}
	for i := range 2 {
		op.Expect(fmt.Sprintf(`mutation {resubmitJobs(ids: %q, reason: "r") {changed}}`, chain[i]), "resubmitJobs.changed", "1")
		op.Await(job(chain[i], "copies {state}"), "job.copies.#.state", `["SUCCEEDED"]`)
		chain = append(chain, op.Ask(job(chain[i], "copies {id}")).Get("data.job.copies.0.id"))
	}
	op.Expect(job(echo, "copies {copyOf}"), "job.copies.#.copyOf", fmt.Sprintf("[%q,%q]", chain[0], chain[1]))
	op.Expect(job(chain[2], "copies {id} parent {id}"), "job", fmt.Sprintf(`{"copies":[],"parent":{"id":%q}}`, root))

	for _, role := range auth.Roles() {
		client := api.As(role)
		field, download := client.Ask(job(failed, "sent")), client.Do(http.MethodGet, "/api/jobs/"+failed+"/sent", "")
		if role == auth.Auditor || role == auth.Operator || role == auth.Admin {
			assert.Equal(t, "mapped "+confidential, field.Get("data.job.sent"), role)
			assert.Equal(t, "mapped "+confidential, download.Body, role)
		} else {
			assert.Equal(t, "FORBIDDEN", field.Code(), role)
			assert.Equal(t, http.StatusForbidden, download.Status, role)
		}
	}
	assert.Equal(t, http.StatusNotFound, op.Do(http.MethodGet, "/api/jobs/"+echo+"/sent", "").Status)
	const events = "events {nodes {data}}"
	for _, id := range []string{root, failed} {
		assert.Contains(t, op.Ask(job(id, events)).Body, `"text":`)
		assert.NotContains(t, api.As(auth.Viewer).Ask(job(id, events)).Body, `"text":`)
	}

	ofRoutes, ofEchoes := api.As(auth.Operator, "route", "skip"), api.As(auth.Operator, "echo")
	ofRoutes.Expect(job(root, "children(first: 1) {totalCount nodes {type} pageInfo {hasNextPage}}"), "job.children",
		`{"totalCount":1,"nodes":[{"type":"skip"}],"pageInfo":{"hasNextPage":false}}`)
	success := ofRoutes.Ask(job(root, events)).Body
	require.Contains(t, success, `"attempt":1`)
	assert.NotContains(t, success, "followUps")
	assert.Equal(t, http.StatusNotFound, ofRoutes.Do(http.MethodGet, "/api/jobs/"+failed+"/sent", "").Status)
	below := ofEchoes.Ask(job(echo, "parent {id} origin {id} copies {parent {id}} "+events))
	require.Empty(t, below.Code())
	assert.NotContains(t, below.Body, root)
}

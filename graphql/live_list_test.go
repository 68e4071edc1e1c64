package graphql_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestASubscriptionGivesEachJobAsOfAtLeastItsEvent(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{})
	admin := api.As(auth.Admin)

	// No node runs, so the read models lag behind this job. The page's position says so, and the ledger's end does not.
	ids := []string{admin.Submit("echo?queue=q", "x")}
	page := admin.Ask(`{jobs {position totalCount}}`)
	require.Equal(t, "0", page.Get("data.jobs.totalCount"))
	subscribe := func(client apitest.Client, selection string) *apitest.Stream {
		return client.Subscribe(fmt.Sprintf(`subscription {events(queue: "q", after: %q) {type jobId job {%s}}}`, page.Get("data.jobs.position"), selection))
	}
	streams := []*apitest.Stream{subscribe(admin, "id state"), subscribe(admin, "id state"), subscribe(admin, "id state parent {id} payload")}
	limited := subscribe(api.As(auth.Viewer, "other"), "id error")
	plain := admin.Subscribe(`subscription {events(queue: "q", after: "0") {type}}`)
	assert.Equal(t, []string{"JobCreated"}, plain.Take(1, "data.events.type"), "one who selects no job does not wait for the read models")

	api.StartNode(app.NodeOptions{})
	for range 19 {
		ids = append(ids, admin.Submit("echo?queue=q", "x"))
	}
	events := []string{"JobCreated", "JobQueued", "JobDispatched", "JobStarted", "JobSucceeded"}
	states := []string{"CREATED", "QUEUED", "DISPATCHED", "RUNNING", "SUCCEEDED"}
	for _, stream := range streams {
		shown := map[string]int{}
		for range len(ids) * len(events) {
			answer := stream.Next()
			require.Empty(t, answer.Code(), answer.Body)
			id, state := answer.Get("data.events.jobId"), slices.Index(states, answer.Get("data.events.job.state"))
			require.Equal(t, id, answer.Get("data.events.job.id"))
			require.GreaterOrEqual(t, state, slices.Index(events, answer.Get("data.events.type")), answer.Body)
			require.GreaterOrEqual(t, state, shown[id], "a state never goes back")
			shown[id] = state
		}
		for _, id := range ids {
			assert.Equal(t, "SUCCEEDED", states[shown[id]])
		}
	}
	own := admin.Submit("other?queue=q", "x")
	assert.Equal(t, []string{own}, limited.Take(1, "data.events.job.id"))
}

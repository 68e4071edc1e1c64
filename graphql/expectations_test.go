package graphql_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/engine/expectations"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

func TestExpectationsAreListedForTheTypesThatTheCallerSees(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{}).StartNode(app.NodeOptions{})
	rules := []expectations.Rule{{Type: "echo", Every: time.Second}, {Type: "other", Cron: "0 10 29 2 *", Zone: "Europe/Rome"}}
	require.NoError(t, api.Expectations.Configure(t.Context(), rules, nil))
	require.NoError(t, api.Refused.Keep(t.Context(), refused.Message{Type: "echo", Sender: "s", Reason: "no"}))
	const query = `{expectations {type cron everySeconds lastArrival missed refusedCount}}`
	api.As(auth.Viewer, "echo").Await(query, "expectations", `[{"type":"echo","cron":null,"everySeconds":1,"lastArrival":null,"missed":true,"refusedCount":1}]`)
	api.As(auth.Viewer).Expect(query, "expectations.1", `{"type":"other","cron":"0 10 29 2 *","everySeconds":null,"lastArrival":null,"missed":false,"refusedCount":0}`)
}

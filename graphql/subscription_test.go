package graphql_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func socketInit(token string) string {
	return fmt.Sprintf(`{"type":"connection_init","payload":{"Authorization":"Bearer %s"}}`, token)
}

func socketSubscribe(id, query string) string {
	return fmt.Sprintf(`{"type":"subscribe","id":%q,"payload":{"query":%q}}`, id, query)
}

func TestASubscriptionResumesAfterAnyEventWithNothingMissedOrRepeated(t *testing.T) {
	op := running(t).As(auth.Operator)
	const live = `subscription {events(queue: "q") {position type}}`
	stream := op.Subscribe(live)
	op.Submit("echo?queue=elsewhere", "x")
	op.Submit("echo?queue=q", "x")
	op.Submit("echo?queue=q", "x")
	positions := stream.Take(10, "data.events.position")
	assert.Equal(t, positions[9], stream.ID)
	op.Await(`{queue(name: "q") {history {nodes {position}}}}`, "queue.history.nodes.#.position", `["`+strings.Join(positions, `","`)+`"]`)

	for i, position := range positions[:9] {
		resumed := op.Subscribe(fmt.Sprintf(`subscription {events(queue: "q", after: %q) {position}}`, position))
		assert.Equal(t, positions[i+1:], resumed.Take(9-i, "data.events.position"))
	}
	again := op.Subscribe(live, "Last-Event-ID: "+positions[8])
	op.Submit("echo?queue=q", "x")
	assert.Equal(t, []string{"JobSucceeded", "JobCreated"}, again.Take(2, "data.events.type"))

	for query, code := range map[string]string{
		`subscription {events(after: "99999") {type}}`: "BAD_INPUT", `subscription {events(eventTypes: "JobFaild") {type}}`: "BAD_INPUT",
		`subscription {a: events {type} b: events {type}}`: "GRAPHQL_VALIDATION_FAILED", `{viewer {name}}`: "",
	} {
		stream := op.Subscribe(query)
		assert.Equal(t, code, stream.Next().Code(), query)
		assert.Equal(t, "complete", stream.Next().Body, query)
	}
	assert.Equal(t, http.StatusNotAcceptable, op.Ask(live).Status)
}

func TestEachEventIsHeldToTheSubscribersFiltersRoleAndTypes(t *testing.T) {
	api := running(t)
	op := api.As(auth.Operator)
	op.Expect(`mutation {pause(what: QUEUE, name: "b") {changed}}`, "pause.changed", "1")
	hidden, unit := op.Submit("other?queue=b", "x"), op.Submit("echo?queue=a&queue=b", "recipe")
	op.Await(job(unit, "type"), "job.type", "echo")

	const ends = `eventTypes: ["JobSucceeded", "Resumed"]) {type jobId queue data}}`
	limited := api.As(auth.Viewer, "echo").Subscribe(`subscription {events(` + ends)
	ofType, ofQueue := op.Subscribe(`subscription {events(jobType: "echo", `+ends), op.Subscribe(`subscription {events(queue: "b", `+ends)
	op.Expect(`mutation {resume(what: QUEUE, name: "b") {changed}}`, "resume.changed", "1")

	seen := limited.Next()
	assert.Equal(t, fmt.Sprintf(`[%q,"a",6]`, unit), seen.Get("data.events.[jobId,queue,data.result.size]"))
	assert.NotContains(t, seen.Body, "recipe")
	assert.Equal(t, "recipe", ofType.Next().Get("data.events.data.result.text"))
	assert.Equal(t, []string{`[null,"b"]`, fmt.Sprintf(`[%q,"b"]`, hidden), fmt.Sprintf(`[%q,"b"]`, unit)}, ofQueue.Take(3, "data.events.[jobId,queue]"))
}

func TestASocketTakesItsTokenFromTheFirstMessageAndKeepsToTheProtocol(t *testing.T) {
	api := running(t)
	op := api.As(auth.Operator)
	const created = `subscription {events(eventTypes: "JobCreated") {queue}}`
	socket := api.Dial(socketInit(op.Token), socketSubscribe("1", created))
	require.Equal(t, "connection_ack", socket.Next().Get("type"))
	socket.Send(socketSubscribe("2", `mutation {submitJobs(jobs: {type: "echo", queues: "q", payload: {text: ""}}) {jobs {duplicate}}}`))
	assert.ElementsMatch(t, []string{
		`{"id":"1","type":"next","payload":{"data":{"events":{"queue":"q"}}}}`,
		`{"id":"2","type":"next","payload":{"data":{"submitJobs":{"jobs":[{"duplicate":false}]}}}}`, `{"id":"2","type":"complete"}`,
	}, []string{socket.Next().Body, socket.Next().Body, socket.Next().Body})
	socket.Send(`{"type":"complete","id":"1"}`, socketSubscribe("1", `{nope}`))
	assert.Equal(t, `["error","GRAPHQL_VALIDATION_FAILED"]`, socket.Next().Get("[type,payload.0.extensions.code]"))

	submitter := api.Dial(socketInit(api.As(auth.Submitter).Token), socketSubscribe("1", created))
	submitter.Next()
	assert.Equal(t, "FORBIDDEN", submitter.Next().Get("payload.0.extensions.code"))

	for _, c := range []struct {
		code     int
		messages []string
	}{
		{4403, []string{`{"type":"connection_init"}`}}, {4403, []string{socketInit("jl_wrong")}},
		{4401, []string{socketSubscribe("1", created)}}, {4400, []string{"hello"}},
		{4429, []string{socketInit(op.Token), socketInit(op.Token)}},
		{4400, []string{socketInit(op.Token), `{"type":"subscribe","id":"1"}`}},
		{4409, []string{socketInit(op.Token), socketSubscribe("1", created), socketSubscribe("1", created)}},
	} {
		socket := api.Dial(c.messages...)
		answer := socket.Next()
		if len(c.messages) > 1 {
			answer = socket.Next()
		}
		assert.Equal(t, c.code, answer.Status, "%v: %s", c.messages, answer.Body)
	}
	upgrade := []string{"Connection: Upgrade", "Upgrade: websocket"}
	assert.Equal(t, http.StatusForbidden, api.Nobody().Do(http.MethodGet, "/graphql", "", append(upgrade, "Origin: https://shop.example")...).Status)
	assert.NotContains(t, api.Nobody().Do(http.MethodGet, "/graphql?query={__typename}", "", upgrade[1]).Body, "Query")
}

func TestSubscriptionsEndWithTheirTokenOrTheirNode(t *testing.T) {
	t.Parallel()
	stopping := make(chan struct{})
	api := apitest.Start(t, apitest.Options{GraphQL: func(_ *app.System, o *graphql.Options) { o.Stopping = stopping }})
	const all = `subscription {events {type}}`
	open := func(client apitest.Client) (*apitest.Stream, *apitest.Socket) {
		socket := api.Dial(socketInit(client.Token), socketSubscribe("1", all))
		require.Equal(t, "connection_ack", socket.Next().Get("type"))
		return client.Subscribe(all), socket
	}
	leaver := api.As(auth.Viewer)
	stream, socket := open(leaver)
	otherStream, otherSocket := open(api.As(auth.Viewer))
	require.NoError(t, api.Tokens.Revoke(t.Context(), leaver.Name, domain.Request{Actor: "test"}))
	assert.Equal(t, "UNAUTHENTICATED", stream.Next().Code())
	assert.Equal(t, 4403, socket.Next().Status)

	close(stopping)
	assert.Empty(t, otherStream.Next().Body)
	assert.Equal(t, 1001, otherSocket.Next().Status)
}

func TestSubscribersShareAResponseOnlyIfTheyAskTheSameWithTheSameRights(t *testing.T) {
	api := running(t)
	op, viewer := api.As(auth.Operator), api.As(auth.Viewer)
	const succeeded = `subscription {events(eventTypes: "JobSucceeded"%s) {%s}}`
	subscribers := []struct {
		client               apitest.Client
		filter, fields, want string
	}{
		{op, "", "queue data", `["a","recipe",null]`},
		{viewer, "", "queue data", `["a",null,null]`},
		{op, `, queue: "b"`, "queue data", `["b","recipe",null]`},
		{op, "", "queue: type data", `["JobSucceeded","recipe",null]`},
		{op, "", "queue data __typename", `["a","recipe","Event"]`},
	}
	var streams []*apitest.Stream
	for _, s := range slices.Concat(subscribers, subscribers) {
		streams = append(streams, s.client.Subscribe(fmt.Sprintf(succeeded, s.filter, s.fields)))
	}
	op.Submit("echo?queue=a&queue=b", "recipe")
	for i, stream := range streams {
		var got struct {
			Data struct {
				Events struct {
					Queue string
					Kind  *string `json:"__typename"`
					Data  struct{ Result struct{ Text *string } }
				}
			}
		}
		require.NoError(t, json.Unmarshal([]byte(stream.Next().Body), &got))
		e := got.Data.Events
		parts, err := json.Marshal([]*string{&e.Queue, e.Data.Result.Text, e.Kind})
		require.NoError(t, err)
		assert.Equal(t, subscribers[i%len(subscribers)].want, string(parts), "subscriber %d", i)
	}
}

func TestSubscriptionsOnOneSocketEachGetABurstWholeAndInOrder(t *testing.T) {
	api := running(t)
	const jobs, created = 600, `subscription {events(eventTypes: "JobCreated") {queue data}}`
	socket := api.Dial(socketInit(api.As(auth.Viewer).Token), socketSubscribe("a", created), socketSubscribe(`"b"`, created), socketSubscribe("c", `{viewer {role}}`))
	for _, kind := range []string{"connection_ack", "next", "complete"} {
		require.Equal(t, kind, socket.Next().Get("type"))
	}
	var burst []intake.Submission
	for i := range jobs {
		burst = append(burst, systemtest.Job("echo", "", fmt.Sprint(i)))
	}
	_, err := api.Intake.Submit(t.Context(), systemtest.Operator, burst)
	require.NoError(t, err)
	received := map[string]int{}
	for range 2 * jobs {
		message := socket.Next()
		id := message.Get("id")
		require.Equal(t, fmt.Sprint(received[id]), message.Get("payload.data.events.queue"), message.Body)
		received[id]++
	}
	assert.Equal(t, map[string]int{"a": jobs, `"b"`: jobs}, received)
}

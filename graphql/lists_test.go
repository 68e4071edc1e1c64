package graphql_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/systemtest"
)

func texts(list gjson.Result) (all []string) {
	for _, item := range list.Array() {
		all = append(all, item.String())
	}
	return all
}

func reversed(list []string) []string {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// pagedList is a connection. Its query has a %s for the arguments and one for the selection.
type pagedList struct {
	client           apitest.Client
	query, path, key string
}

func (l pagedList) page(t *testing.T, arguments string) (keys []string, info gjson.Result) {
	t.Helper()
	answer := l.client.Ask(fmt.Sprintf(l.query, arguments, "nodes {"+l.key+"} pageInfo {hasNextPage hasPreviousPage startCursor endCursor}"))
	require.Empty(t, answer.Code(), answer.Body)
	page := gjson.Get(answer.Body, "data."+l.path)
	return texts(page.Get("nodes.#." + l.key)), page.Get("pageInfo")
}

// walk goes through the whole list forwards and backwards, and checks each page against it.
func (l pagedList) walk(t *testing.T, whole []string, length int, order string) {
	t.Helper()
	cursor := ""
	for from := 0; from < len(whole); from += length {
		to := min(from+length, len(whole))
		keys, info := l.page(t, fmt.Sprintf("first: %d, %s %s", length, cursor, order))
		require.Equal(t, whole[from:to], keys)
		require.Equal(t, []bool{from > 0, to < len(whole)}, []bool{info.Get("hasPreviousPage").Bool(), info.Get("hasNextPage").Bool()})
		cursor = "after: " + info.Get("endCursor").Raw
	}
	keys, info := l.page(t, cursor+order)
	require.Empty(t, keys)
	require.True(t, info.Get("hasPreviousPage").Bool(), "past the end")
	cursor = ""
	for to := len(whole); to > 0; to -= length {
		from := max(to-length, 0)
		keys, info := l.page(t, fmt.Sprintf("last: %d, %s %s", length, cursor, order))
		require.Equal(t, whole[from:to], keys)
		require.Equal(t, []bool{from > 0, to < len(whole)}, []bool{info.Get("hasPreviousPage").Bool(), info.Get("hasNextPage").Bool()})
		cursor = "before: " + info.Get("startCursor").Raw
	}
}

func TestEveryListPagesBothWaysInBothOrders(t *testing.T) {
	t.Parallel()
	fan := processors.Type{Name: "fan", Processor: processors.Func(apitest.Echo)}
	fan.Then = func(ctx context.Context, job *processors.Job) error {
		for range 5 {
			if err := job.FollowUp(ctx, processors.FollowUp{Type: "other", Payload: job.Payload}); err != nil {
				return err
			}
		}
		return nil
	}
	api := apitest.Start(t, apitest.Options{Types: []processors.Type{fan}}).StartNode(app.NodeOptions{})
	admin, limited := api.As(auth.Admin), api.As(auth.Viewer, "echo", "SAP-I-01")
	parent := admin.Submit("fan", "x")
	for i := range 60 { // 300 events in one queue, among them those of units
		admin.Submit([]string{"echo?queue=long", "other?queue=long", "echo?queue=side&queue=long"}[i%3], "x")
	}
	for i := range 5 {
		admin.Submit("SAP-I-01", fmt.Sprintf("<MATMAS05><IDOC><E1MARAM><MATNR>M%d</MATNR></E1MARAM></IDOC></MATMAS05>", i))
		require.NoError(t, api.Refused.Keep(t.Context(), refused.Message{Type: "echo", Sender: "s", Key: fmt.Sprint(i), Reason: "no"}))
		admin.Expect(fmt.Sprintf(`mutation {pause(what: QUEUE, name: "p%d") {changed}}`, i), "pause.changed", "1")
	}
	admin.Await(`{jobs(filter: {states: SUCCEEDED}) {totalCount}}`, "jobs.totalCount", "71")

	for name, c := range map[string]struct {
		pagedList
		length int
		turned string // the order that is not its own
	}{
		"jobs":            {pagedList{admin, `{jobs(%s) {%s}}`, "jobs", "id"}, 20, "OLDEST_FIRST"},
		"filtered jobs":   {pagedList{admin, `{jobs(%s filter: {queue: "long", types: ["echo", "other"]}) {%s}}`, "jobs", "id"}, 20, "OLDEST_FIRST"},
		"limited jobs":    {pagedList{limited, `{jobs(%s) {%s}}`, "jobs", "id"}, 20, "OLDEST_FIRST"},
		"queue":           {pagedList{admin, `{queue(name: "long") {jobs(%s) {%s}}}`, "queue.jobs", "id"}, 20, "NEWEST_FIRST"},
		"limited queue":   {pagedList{limited, `{queue(name: "long") {jobs(%s) {%s}}}`, "queue.jobs", "id"}, 15, "NEWEST_FIRST"},
		"history":         {pagedList{admin, `{queue(name: "long") {history(%s) {%s}}}`, "queue.history", "position"}, 71, "NEWEST_FIRST"},
		"limited history": {pagedList{limited, `{queue(name: "long") {history(%s) {%s}}}`, "queue.history", "position"}, 110, "NEWEST_FIRST"},
		"events":          {pagedList{admin, `{job(id: "` + parent + `") {events(%s) {%s}}}`, "job.events", "position"}, 2, "NEWEST_FIRST"},
		"children":        {pagedList{admin, `{job(id: "` + parent + `") {children(%s) {%s}}}`, "job.children", "id"}, 2, "NEWEST_FIRST"},
		"actions":         {pagedList{admin, `{operatorActions(%s eventTypes: "Paused") {%s}}`, "operatorActions", "position"}, 2, "OLDEST_FIRST"},
		"refused":         {pagedList{admin, `{refusedMessages(%s) {%s}}`, "refusedMessages", "id"}, 2, "NEWEST_FIRST"},
		"queues":          {pagedList{admin, `{queues(%s) {%s}}`, "queues", "name"}, 4, ""},
		"materials":       {pagedList{admin, `{materials(%s) {%s}}`, "materials", "number"}, 2, ""},
	} {
		t.Run(name, func(t *testing.T) {
			whole, _ := c.page(t, "first: 1000")
			require.Greater(t, len(whole), 2*c.length)
			c.walk(t, whole, c.length, "")
			if c.turned != "" {
				c.walk(t, reversed(whole), c.length, " order: "+c.turned)
			}
		})
	}

	t.Run("a cursor does not make a previous page", func(t *testing.T) {
		cursor := admin.Ask(`{jobs(first: 1, order: OLDEST_FIRST) {pageInfo {endCursor}}}`).Get("data.jobs.pageInfo.endCursor")
		admin.Expect(`{jobs(filter: {type: "echo"}, order: OLDEST_FIRST, after: "`+cursor+`") {pageInfo {hasPreviousPage}}}`, "jobs.pageInfo.hasPreviousPage", "false")
	})
	for arguments, code := range map[string]string{
		`first: 1, last: 1`: "BAD_INPUT", `after: "1", before: "9"`: "BAD_INPUT", `last: -1`: "BAD_INPUT", `before: "x"`: "BAD_INPUT", `last: 1001`: "LIMIT_EXCEEDED",
	} {
		assert.Equal(t, code, admin.Ask(`{jobs(`+arguments+`) {nodes {id}}}`).Code(), arguments)
	}
	assert.Equal(t, "LIMIT_EXCEEDED", admin.Ask(`{jobs(last: 1000) {nodes {events(last: 1000) {nodes {type}}}}}`).Code(), "last counts for the cost")
}

func TestFiltersByTypesIDsAndChange(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{}).StartNode(app.NodeOptions{})
	admin := api.As(auth.Admin)
	failed, done, other := admin.Submit("echo?queue=a", "fail"), admin.Submit("echo?queue=b", "x"), admin.Submit("other?queue=c", "fail")
	admin.Await(`{jobs(filter: {states: [FAILED, SUCCEEDED]}) {totalCount}}`, "jobs.totalCount", "3")
	expect := func(client apitest.Client, filter string, want ...string) {
		t.Helper()
		answer := client.Ask(`{jobs(order: OLDEST_FIRST, filter: {` + filter + `}) {totalCount nodes {id}}}`)
		require.Empty(t, answer.Code(), answer.Body)
		assert.Equal(t, want, texts(gjson.Get(answer.Body, "data.jobs.nodes.#.id")), filter)
		assert.Equal(t, fmt.Sprint(len(want)), answer.Get("data.jobs.totalCount"), filter)
	}
	expect(admin, `types: ["other", "echo", "other"]`, failed, done, other)
	expect(admin, `types: ["other", "SAP-I-01"], states: FAILED`, other)
	expect(admin, `types: [`+strings.Repeat(`"echo", `, 11)+`], queue: "b"`, done)
	expect(admin, `types: ["other"], type: "echo"`)
	expect(admin, fmt.Sprintf(`ids: [%q, %q, %s]`, other, done, noJob), done, other)
	expect(api.As(auth.Viewer, "echo"), fmt.Sprintf(`ids: [%q, %q]`, other, done), done)
	assert.Contains(t, admin.Ask(`{jobs(filter: {ids: ["4711"]}) {totalCount}}`).Body, "not a job's whole id")

	for _, empty := range []string{`ids: []`, `types: []`, `ids: [], states: FAILED`, `types: [], queue: "a"`} {
		expect(admin, empty)
		for _, verb := range []string{"restartJobs", "archiveJobs", "cancelJobs", "resubmitJobs"} {
			admin.Expect(`mutation {o: `+verb+`(filter: {`+empty+`}, reason: "r") {changed}}`, "o.changed", "0")
		}
	}
	assert.Equal(t, "BAD_INPUT", admin.Ask(`mutation {restartJobs(filter: {changedSince: "0"}) {changed}}`).Code(), "that is every job")

	since := `changedSince: "` + admin.Ask(`{jobs {position}}`).Get("data.jobs.position") + `"`
	expect(admin, since)
	admin.Expect(fmt.Sprintf(`mutation {archiveJobs(filter: {ids: %q}, reason: "r") {changed}}`, failed), "archiveJobs.changed", "1")
	later := admin.Submit("other?queue=c", "x")
	admin.Await(job(later, "state startedAt"), "job", `{"state":"QUEUED","startedAt":null}`)
	expect(admin, since, failed, later)
	expect(admin, since+`, states: [SUCCEEDED, ARCHIVED]`, failed)
	started := admin.Ask(job(done, `startedAt events {nodes {type at job {id}}}`))
	assert.Equal(t, started.Get(`data.job.events.nodes.#(type=="JobStarted").at`), started.Get("data.job.startedAt"))
	assert.Equal(t, done, started.Get("data.job.events.nodes.0.job.id"))
}

func TestAnUnknownTypeIsRefusedWhereverFiltersAreTaken(t *testing.T) {
	t.Parallel()
	api := apitest.Start(t, apitest.Options{}).StartNode(app.NodeOptions{})
	admin, limited := api.As(auth.Admin), api.As(auth.Operator, "echo")
	for _, operation := range []string{
		`{jobs(filter: {type: %q}) {totalCount}}`, `{jobs(filter: {types: ["echo", %q]}) {totalCount}}`, `{stats(type: %q) {count}}`,
		`{activity(type: %q) {start}}`, `{archivePreview(filter: {type: %q}) {__typename}}`, `mutation {exportJobs(filter: {type: %q}, format: CSV) {id}}`,
		`mutation {restartJobs(filter: {type: %q}) {changed}}`, `mutation {resubmitJobs(filter: {types: %q}, reason: "r") {changed}}`,
		`subscription {events(jobType: %q) {type}}`,
	} {
		ask := func(client apitest.Client, name string) string {
			var answer apitest.Answer
			if text := fmt.Sprintf(operation, name); strings.HasPrefix(text, "subscription") {
				answer = client.Subscribe(text).Next()
			} else {
				answer = client.Ask(text)
			}
			assert.Equal(t, "BAD_INPUT", answer.Code(), operation)
			return answer.Get("errors.0.message")
		}
		assert.Equal(t, `there is no job type "othr". Did you mean "other"?`, ask(admin, "othr"))
		assert.Equal(t, `there is no job type "othr". Choose from echo`, ask(limited, "othr"))
		assert.Equal(t, `there is no job type "other". Choose from echo`, ask(limited, "other"))
	}

	// Another process knows two more types. Of one it submits a job, and the other it runs.
	elsewhere := apitest.Start(t, apitest.Options{Database: api.DB.Pool().Config().ConnString(), Types: []processors.Type{
		{Name: "retired"}, {Name: "remote", Processor: processors.Func(apitest.Echo)},
	}})
	assert.Equal(t, "BAD_INPUT", admin.Ask(`{stats(type: "remote") {count}}`).Code())
	_, err := elsewhere.Intake.Submit(t.Context(), systemtest.Operator, []intake.Submission{systemtest.Job("retired", "x")})
	require.NoError(t, err)
	admin.Expect(`{jobs(filter: {type: "retired"}) {totalCount}}`, "jobs.totalCount", "1")
	elsewhere.StartNode(app.NodeOptions{Name: "b"})
	admin.Expect(`{jobs(filter: {type: "remote"}) {totalCount}}`, "jobs.totalCount", "0")
}

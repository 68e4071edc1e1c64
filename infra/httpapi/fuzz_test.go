package httpapi_test

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/apitest"
)

// FuzzRequest sends anything through the whole handler, down to the database, and
// requires an answer that blames the request and not the node.
//
//	go test ./infra/httpapi -run - -fuzz FuzzRequest -fuzztime 1m
func FuzzRequest(f *testing.F) {
	const asJSON = "Content-Type: application/json"
	for _, query := range []string{
		`{"query":"{jobs(first: 2, after: \"9\", filter: {search: \"a\\u0000\", states: [FAILED], createdTo: \"2030-01-01T00:00:00Z\"}) {totalCount nodes {id waitingFor payload}}}"}`,
		`{"query":"query($n: String!) {queue(name: $n) {...f}} fragment f on Queue {jobs {nodes {id}} history(after: \"1.1\") {nodes {data}}}","variables":{"n":"q"}}`,
		`{"query":"{activity(stepSeconds: 60, type: \"echo\") {waiting {p95Seconds}} operatorActions(actor: \"a\") {nodes {type}} stalls {cause} queues(cause: \"c\") {totalCount}}"}`,
		`{"query":"mutation($j: [JobInput!]!) {submitJobs(jobs: $j) {position}}","variables":{"j":[{"type":"echo","queues":["q"],"runAt":"2001-01-01T00:00:00Z","payload":{"base64":"eA=="}}]}}`,
		`{"query":"mutation {archiveJobs(filter: {queue: \"q\"}, reason: \"r\", dryRun: true) {changed}}"}`,
		`{"query":"{__type(name: \"Job\") {fields {name type {ofType {kind}}}}}"}`, `{"query":"{` + strings.Repeat("a{", 100) + `"}`,
	} {
		f.Add("POST", "/graphql", asJSON, []byte(query))
	}
	f.Add("GET", `/graphql?query=subscription{events(after:"x"){type}}`, "Accept: text/event-stream\nLast-Event-ID: 1.2", []byte(nil))
	f.Add("GET", "/graphql?query={stats{count}}&variables={}", "Jobledger-Min-Position: 1\nOrigin: null", []byte(nil))
	f.Add("POST", "/api/jobs/echo?queue=q&run_at=2001-01-01T00:00:00Z", "Idempotency-Key: k\nContent-Encoding: gzip", []byte(zipped("x")))
	f.Add("POST", "/api/jobs/SAP-I-01", "Content-Type: text/xml", []byte(`<MATMAS05><IDOC><E1MARAM><MATNR>1</MATNR></E1MARAM></IDOC></MATMAS05>`))
	f.Add("GET", "/api/jobs/00000000-0000-7000-8000-000000000000/payload?version=1", "Authorization: Basic YTpi", []byte(nil))

	api := apitest.Start(f, apitest.Options{}).StartNode(app.NodeOptions{Lease: time.Minute})
	token := api.As(auth.Operator).Token
	f.Fuzz(func(t *testing.T, method, target, headers string, body []byte) {
		timeout, streams := 9*time.Second, strings.Contains(strings.ToLower(headers), "text/event-stream")
		if streams { // a subscription has no other end
			timeout = 50 * time.Millisecond
		}
		ctx, cancel := context.WithTimeout(t.Context(), timeout)
		defer cancel()
		request, err := http.NewRequestWithContext(ctx, method, api.URL+"/"+strings.TrimPrefix(target, "/"), bytes.NewReader(body))
		if err != nil {
			t.Skip("this is no request")
		}
		request.Header.Set("Authorization", "Bearer "+token)
		for line := range strings.SplitSeq(headers, "\n") {
			name, value, _ := strings.Cut(line, ": ")
			request.Header.Set(name, value)
		}
		answer := httptest.NewRecorder()
		api.Handler.ServeHTTP(answer, request)
		if ctx.Err() != nil {
			require.True(t, streams, "the request has stalled")
			return
		}
		text := answer.Body.String()
		require.NotContains(t, []int{http.StatusInternalServerError, http.StatusServiceUnavailable}, answer.Code, text)
		if media := answer.Header().Get("Content-Type"); strings.Contains(media, "json") && !strings.HasPrefix(request.URL.Path, "/api/jobs/") || strings.Contains(media, "problem") {
			require.True(t, gjson.Valid(text), text)
			require.True(t, answer.Code < http.StatusBadRequest || gjson.Get(text, "detail").Str != "" || gjson.Get(text, "errors.0.message").Str != "", text)
			for _, e := range gjson.Get(text, "errors").Array() {
				require.NotContains(t, []string{"", "INTERNAL", "UNAVAILABLE"}, e.Get("extensions.code").Str, text)
			}
		}
	})
}

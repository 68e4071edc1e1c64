//go:build unix

package tracetest_test

import (
	"crypto/rand"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/jobledger/jobledger/cmd/cli"
	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/tracetest"
)

func TestMain(m *testing.M) { clustertest.Main(m, cli.Options{}) }

const callerSpan = "b7ad6b7169203331"

// newTrace returns the id of a trace, and the header of a caller in it.
func newTrace() (id, traceParent string) {
	id = fmt.Sprintf("%x", rand.Text()[:16])
	return id, "00-" + id + "-" + callerSpan + "-01"
}

// receiver keeps the headers of the latest request to each path. It refuses those below /refuse.
type receiver struct {
	URL     string
	headers sync.Map
}

func newReceiver(t *testing.T) *receiver {
	r := new(receiver)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		r.headers.Store(request.URL.Path, request.Header)
		if strings.HasPrefix(request.URL.Path, "/refuse") {
			http.Error(w, "confidential reply", http.StatusInternalServerError)
		}
	}))
	t.Cleanup(server.Close)
	r.URL = server.URL
	return r
}

func (r *receiver) await(t *testing.T, path string) (header http.Header) {
	t.Helper()
	clustertest.Await(t, "a request to "+path, func() bool {
		value, _ := r.headers.Load(path)
		header, _ = value.(http.Header)
		return header != nil
	})
	return header
}

// config has a flow from "first" to a receiver, a program and a worker, which give what they were handed as their logs.
func (r *receiver) config() string {
	return `
lease: 5s
job_types:
  first:
    processor: http
    url: "` + r.URL + `/first/{name}"
    attributes: {name: {json: name}}
    then: [{type: second}, {type: program}, {type: worker}]
  second: {processor: http, url: "` + r.URL + `/second/{name}"}
  program: {processor: exec, command: [env]}
  worker:
    processor: exec
    workers: 1
    command: [sh, -c, 'while read -r l; do echo "$l" >&2; echo "$l" | cut -d, -f1 | sed "s/$/,\"outcome\":\"succeeded\"}/"; done']
  refused: {processor: http, url: "` + r.URL + `/refuse/{name}?key=confidential-key", attributes: {name: {json: name}}, attempts: 2, backoff: 10ms}
  remote: {processor: exec, agent: plant, command: [env]}
`
}

// post sends JSON with further headers, as pairs of name and value, and returns the answer.
func post(t *testing.T, url, body string, headers ...string) gjson.Result {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, url, strings.NewReader(body))
	require.NoError(t, err)
	request.Header.Set("Content-Type", "application/json")
	for i := 0; i < len(headers); i += 2 {
		request.Header.Add(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	require.NoError(t, err)
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return gjson.ParseBytes(answer)
}

// submit posts a job whose attribute "name" is in its receivers' paths, and returns its id.
func submit(t *testing.T, url, jobType, name string, headers ...string) string {
	t.Helper()
	answer := post(t, url+"/api/jobs/"+jobType, `{"name": "`+name+`"}`, headers...)
	require.True(t, answer.Get("jobs.0.id").Exists(), answer.Raw)
	return answer.Get("jobs.0.id").String()
}

func awaitSpans(t *testing.T, collector *tracetest.Collector, n int, name, trace string) (spans []tracetest.Span) {
	t.Helper()
	clustertest.Await(t, "the span "+name, func() bool {
		spans = collector.Spans(name, trace)
		return len(spans) >= n
	})
	return spans
}

func awaitSpan(t *testing.T, collector *tracetest.Collector, name, trace string) tracetest.Span {
	t.Helper()
	return awaitSpans(t, collector, 1, name, trace)[0]
}

func logOf(t *testing.T, c *clustertest.Cluster, id string) string {
	t.Helper()
	c.AwaitState(id, "SUCCEEDED")
	return c.CLI("job", id, "--log").OK(t)
}

//go:build unix

package tracetest_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"

	"github.com/jobledger/jobledger/tests/clustertest"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/tracetest"
)

const (
	soon   = "OTEL_BSP_SCHEDULE_DELAY=20"
	secret = "OTEL_EXPORTER_OTLP_HEADERS=Authorization=Bearer%20confidential-token"
)

func endpoint(url string) string { return "OTEL_EXPORTER_OTLP_ENDPOINT=" + url }

func TestATraceGoesFromEverySubmissionThroughTheFlowOnAnotherNode(t *testing.T) {
	t.Parallel()
	clustertest.EachLedger(t, func(t *testing.T, ledger string) {
		collector, receiver := tracetest.NewCollector(t), newReceiver(t)
		c := clustertest.Start(t, clustertest.Options{Ledger: ledger, Config: receiver.config(), Env: []string{
			endpoint(collector.HTTP), soon, secret, "OTEL_SERVICE_NAME=jobs", "OTEL_RESOURCE_ATTRIBUTES=plant=1000",
		}})
		url := c.AddNode("--roles", "api,orchestrator").URL
		c.AddNode("--roles", "executor")

		trace, parent := newTrace()
		id := submit(t, url, "first", "confidential", "traceparent", parent, "tracestate", "a=1", "tracestate", "b=2")
		send, first := awaitSpan(t, collector, "send first", trace), awaitSpan(t, collector, "process first", trace)
		assert.Equal(t, []string{callerSpan, "node-1", id}, []string{send.Parent, send.Resource["service.instance.id"], send.Attributes["messaging.message.id"]})
		assert.Equal(t, []string{callerSpan, "a=1,b=2", callerSpan}, append([]string{first.Parent, first.State}, first.Links...))
		assert.Equal(t, tracepb.Span_SPAN_KIND_CONSUMER, first.Kind)
		assert.Equal(t, "https://opentelemetry.io/schemas/1.45.0", first.Schema)
		assert.Subset(t, first.Resource, map[string]string{"service.name": "jobs", "service.instance.id": "node-2", "plant": "1000"})
		assert.Equal(t, map[string]string{
			"messaging.system.name": "jobledger", "messaging.operation.name": "process", "messaging.operation.type": "process",
			"messaging.destination.name": "first", "messaging.message.id": id, "messaging.message.conversation_id": id,
			"jobledger.attempt": "1", "jobledger.outcome": "succeeded",
		}, first.Attributes)
		header := receiver.await(t, "/first/confidential")
		assert.Equal(t, []string{first.TraceParent(), "a=1,b=2"}, []string{header.Get("traceparent"), header.Get("tracestate")})
		assert.Equal(t, "Bearer confidential-token", collector.Header("Authorization"))

		second := awaitSpan(t, collector, "process second", trace)
		program, worker := awaitSpan(t, collector, "process program", trace), awaitSpan(t, collector, "process worker", trace)
		for _, followUp := range []tracetest.Span{second, program, worker} {
			assert.Equal(t, []string{first.ID, id}, []string{followUp.Parent, followUp.Attributes["messaging.message.conversation_id"]})
		}
		assert.Equal(t, second.TraceParent(), receiver.await(t, "/second/confidential").Get("traceparent"))
		variables := logOf(t, c, program.Attributes["messaging.message.id"])
		assert.Contains(t, variables, "TRACEPARENT="+program.TraceParent()+"\nTRACESTATE=a=1,b=2\n")
		assert.NotContains(t, variables, "OTEL_")
		line := gjson.Parse(logOf(t, c, worker.Attributes["messaging.message.id"]))
		assert.Equal(t, []string{worker.TraceParent(), "a=1,b=2"}, []string{line.Get("traceparent").Str, line.Get("tracestate").Str})

		t.Run("each attempt of a job without a valid traceparent is a child of its submission", func(t *testing.T) {
			submit(t, url, "refused", "confidential", "traceparent", "00-nonsense")
			send := awaitSpan(t, collector, "send refused", "")
			assert.Equal(t, tracepb.Span_SPAN_KIND_PRODUCER, send.Kind)
			assert.Empty(t, send.Parent)
			for _, attempt := range awaitSpans(t, collector, 2, "process refused", send.Trace) {
				assert.Equal(t, []string{send.ID, "failed"}, []string{attempt.Parent, attempt.Attributes["error.type"]})
				assert.Equal(t, tracepb.Status_STATUS_CODE_ERROR, attempt.Status.GetCode())
				assert.Equal(t, "POST "+receiver.URL+" answered 500 Internal Server Error", attempt.Status.GetMessage())
			}
		})
		t.Run("a refusal has only its code", func(t *testing.T) {
			trace, parent := newTrace()
			post(t, url+"/api/jobs/confidential", "{}", "traceparent", parent)
			assert.Equal(t, "NOT_FOUND", awaitSpan(t, collector, "send", trace).Attributes["error.type"])
		})
		unsampled, _ := newTrace()
		submit(t, url, "first", "unsampled", "traceparent", "00-"+unsampled+"-"+callerSpan+"-00")
		assert.Regexp(t, "^00-"+unsampled+"-.*-00$", receiver.await(t, "/second/unsampled").Get("traceparent"))

		t.Run("GraphQL", func(t *testing.T) {
			trace, parent := newTrace()
			answer := post(t, url+"/graphql", `{"query": "mutation { submitJobs(jobs: [{type: \"program\", payload: {text: \"\"}}]) { position } }"}`, "traceparent", parent)
			require.False(t, answer.Get("errors").Exists(), answer.Raw)
			assert.Equal(t, callerSpan, awaitSpan(t, collector, "process program", trace).Parent)
		})
		t.Run("the command line, whose copy of a job is in the trace of resubmit", func(t *testing.T) {
			run := func(args ...string) tracetest.Span {
				trace, parent := newTrace()
				clustertest.Run(t, clustertest.Command{Args: args, Env: []string{"JOBLEDGER_URL=" + url, "TRACEPARENT=" + parent}}).OK(t)
				return awaitSpan(t, collector, "process program", trace)
			}
			original := run("submit", "program", clustertest.File(t, "a.txt", "confidential"), "--wait").Attributes["messaging.message.id"]
			assert.Equal(t, original, run("resubmit", original, "--reason", "confidential").Attributes["messaging.message.conversation_id"])
		})
		t.Run("SQL", func(t *testing.T) {
			trace, parent := newTrace()
			_, err := pgtest.Pool(t, c.Database).Exec(t.Context(), `BEGIN; SET LOCAL jobledger.traceparent = '`+parent+`'; SELECT jobledger.submit('program', 'x'::text); COMMIT`)
			require.NoError(t, err)
			assert.Equal(t, callerSpan, awaitSpan(t, collector, "process program", trace).Parent)
		})
		t.Run("an agent, which exports by gRPC", func(t *testing.T) {
			agent := clustertest.Spawn(t, clustertest.Command{Env: []string{endpoint(collector.GRPC), soon, "OTEL_EXPORTER_OTLP_PROTOCOL=grpc"}, Args: []string{
				"agent", "--url", url, "--name", "plant", "--data", t.TempDir(), "--listen", "127.0.0.1:0",
				"--config", clustertest.File(t, "agent.yaml", "agent: {trust: commands}"),
			}})
			trace, parent := newTrace()
			id := submit(t, agent.AwaitURL(), "remote", "confidential", "traceparent", parent)
			span := awaitSpan(t, collector, "process remote", trace)
			assert.Equal(t, []string{callerSpan, "jobledger", "plant"}, []string{span.Parent, span.Resource["service.name"], span.Resource["service.instance.id"]})
			assert.Contains(t, logOf(t, c, id), "TRACEPARENT="+span.TraceParent())
		})
		assert.NotContains(t, collector.Text(), "confidential")
		assert.Empty(t, collector.Spans("process first", unsampled), "a caller's choice not to sample holds")
	})
}

func TestANodeThatDoesNotExportStoresNothingOfItsOwnAndPassesATraceOn(t *testing.T) {
	t.Parallel()
	collector, receiver := tracetest.NewCollector(t), newReceiver(t)
	_, ambient := newTrace()
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: receiver.config(), Env: []string{
		endpoint(collector.HTTP), "OTEL_SDK_DISABLED=true", "TRACEPARENT=" + ambient,
	}})
	url := c.Nodes[0].URL

	submit(t, url, "first", "plain")
	assert.Empty(t, receiver.await(t, "/second/plain").Values("traceparent"))
	assert.NotContains(t, logOf(t, c, submit(t, url, "program", "plain")), "TRACEPARENT")
	var events string
	require.NoError(t, pgtest.Pool(t, c.Database).QueryRow(t.Context(), `SELECT string_agg(events, '') FROM jobledger.commits`).Scan(&events))
	assert.Contains(t, events, `"followUps"`)
	assert.NotContains(t, events, `traceparent`)

	_, parent := newTrace()
	submit(t, url, "first", "traced", "traceparent", parent)
	assert.Equal(t, parent, receiver.await(t, "/second/traced").Get("traceparent"))
	assert.Contains(t, logOf(t, c, submit(t, url, "program", "traced", "traceparent", parent)), "TRACEPARENT="+parent)
	c.Nodes[0].Terminate().OK(t)
	assert.Empty(t, collector.Text())
}

func TestFollowUpsThatAreCreatedAfterACrashAreChildrenOfTheAttemptAndAStopSendsTheirSpans(t *testing.T) {
	t.Parallel()
	collector, receiver := tracetest.NewCollector(t), newReceiver(t)
	c := clustertest.Start(t, clustertest.Options{Config: receiver.config(), Env: []string{endpoint(collector.HTTP), "OTEL_BSP_SCHEDULE_DELAY=3600000"}})
	leader, executor := c.AddNode("--roles", "api,orchestrator"), c.AddNode("--roles", "api,executor")
	c.AwaitSlots()
	leader.Kill()

	trace, parent := newTrace()
	submit(t, executor.URL, "first", "a", "traceparent", parent)
	pool := pgtest.Pool(t, c.Database)
	clustertest.Await(t, "the first job's success", func() (succeeded bool) {
		require.NoError(t, pool.QueryRow(t.Context(), `SELECT EXISTS (SELECT FROM jobledger.commits WHERE events LIKE '%"followUps"%')`).Scan(&succeeded))
		return succeeded
	})
	executor.Kill()

	successor := c.AddNode()
	receiver.await(t, "/second/a")
	require.Empty(t, collector.Text())
	successor.Terminate().OK(t)
	second := collector.Spans("process second", trace)
	require.Len(t, second, 1)
	assert.Equal(t, "00-"+trace+"-"+second[0].Parent+"-01", receiver.await(t, "/first/a").Get("traceparent"))
}

func TestACollectorThatRefusesAndThenHangsHoldsUpNoJobAndGetsNoSecretIntoTheLog(t *testing.T) {
	t.Parallel()
	var calls atomic.Int64
	collector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		if calls.Add(1) == 1 {
			http.Error(w, "unknown token "+strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), http.StatusUnauthorized)
			return
		}
		<-r.Context().Done()
	}))
	t.Cleanup(collector.Close)
	receiver := newReceiver(t)
	c := clustertest.Start(t, clustertest.Options{Nodes: 1, Config: receiver.config(), Env: []string{
		endpoint(collector.URL), soon, secret, "OTEL_BSP_MAX_QUEUE_SIZE=2", "OTEL_BSP_EXPORT_TIMEOUT=3600000", "OTEL_EXPORTER_OTLP_TIMEOUT=3600000",
	}})
	node := c.Nodes[0]
	for _, name := range strings.Fields("a b c d e f") {
		submit(t, node.URL, "first", name)
		receiver.await(t, "/second/"+name)
	}
	clustertest.Await(t, "an export that hangs", func() bool { return calls.Load() > 1 })
	result := node.Terminate()
	result.OK(t)
	assert.Contains(t, result.Stderr, "unknown token ***")
	assert.Contains(t, result.Stderr, "the last spans were not exported")
	assert.NotContains(t, result.Stderr, "confidential")
}

func TestAVariableThatCannotBeUsedRefusesTheStart(t *testing.T) {
	t.Parallel()
	collector, database := tracetest.NewCollector(t), pgtest.URL(t)
	host := strings.TrimPrefix(collector.HTTP, "http://")
	for variable, cause := range map[string]string{
		"OTEL_EXPORTER_OTLP_PROTOCOL=thrift":            `OTEL_EXPORTER_OTLP_PROTOCOL is "thrift"; it must be http/protobuf, http/json or grpc`,
		"OTEL_TRACES_EXPORTER=zipkin":                   `OTEL_TRACES_EXPORTER is "zipkin"; it must be otlp or none`,
		endpoint(host):                                  "OTEL_EXPORTER_OTLP_ENDPOINT must be a URL that begins with http://",
		endpoint("http://me:confidential@" + host):      "Put credentials into OTEL_EXPORTER_OTLP_HEADERS",
		"OTEL_EXPORTER_OTLP_HEADERS=Key: confidential":  "OTEL_EXPORTER_OTLP_HEADERS",
		"OTEL_TRACES_SAMPLER=sometimes":                 `OTEL_TRACES_SAMPLER is "sometimes"`,
		"OTEL_RESOURCE_ATTRIBUTES=plant":                "OTEL_RESOURCE_ATTRIBUTES must be pairs",
		"OTEL_EXPORTER_OTLP_CERTIFICATE=missing-ca.pem": "missing-ca.pem",
	} {
		result := clustertest.Run(t, clustertest.Command{
			Args: []string{"serve", "--no-auth", "--listen", "127.0.0.1:0", "--database", database}, Env: []string{endpoint(collector.HTTP), variable},
		})
		assert.Equal(t, 1, result.Code, variable)
		assert.Contains(t, result.Stderr, cause)
		assert.NotContains(t, result.Stderr, "confidential")
	}
}

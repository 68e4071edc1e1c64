package httpapi_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/tests/apitest"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

func start(t *testing.T, adjust func(*httpapi.Options)) *apitest.API {
	t.Parallel()
	return apitest.Start(t, apitest.Options{HTTP: adjust})
}

func noAuth(o *httpapi.Options) { o.Authenticator, o.NoAuth = nil, true }

func zipped(text string) string {
	var buffer bytes.Buffer
	w := gzip.NewWriter(&buffer)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return buffer.String()
}

func TestASubmissionComesBackByteForByteAndNeverAsAPage(t *testing.T) {
	op := start(t, nil).StartNode(app.NodeOptions{}).As(auth.Operator)
	for _, payload := range []string{"", "<script>\xff\x00", strings.Repeat("x", apitest.MaxPayload)} {
		id := op.Submit("echo", zipped(payload), "Content-Encoding: gzip", "Content-Type: text/html")
		got := op.Do(http.MethodGet, "/api/jobs/"+id+"/payload", "")
		assert.True(t, payload == got.Body, "%d bytes came back as %d", len(payload), len(got.Body))
		assert.Equal(t, "application/octet-stream", got.Header.Get("Content-Type"))
		assert.Equal(t, `attachment; filename="echo-`+id[28:]+`-payload"`, got.Header.Get("Content-Disposition"))
	}
	id := op.Submit("echo", "{}", "Content-Type: application/json")
	op.Await(`{job(id: "`+id+`") {state}}`, "job.state", "SUCCEEDED")
	assert.Equal(t, "{}", op.Do(http.MethodGet, "/api/jobs/"+id+"/result", "").Body)
	assert.Contains(t, op.Do(http.MethodGet, "/api/jobs/"+id+"/log", "").Body, "saw {}")
	assert.Equal(t, http.StatusNotFound, op.Do(http.MethodGet, "/api/jobs/"+id+"/payload?version=2", "").Status)
}

func TestBadInputGetsAProblemThatNamesItAndMakesNoJob(t *testing.T) {
	op := start(t, nil).StartNode(app.NodeOptions{}).As(auth.Operator)
	id := op.Submit("echo?queue=q", "a", "Idempotency-Key: k")
	again := op.Do(http.MethodPost, "/api/jobs/echo?queue=q", "a", "Idempotency-Key: k")
	assert.JSONEq(t, `[{"id":"`+id+`","queue":"q","duplicate":true}]`, again.Get("jobs"))

	large := strings.Repeat("x", apitest.MaxPayload+1)
	for _, c := range []struct {
		target, body, header string
		status               int
		words                string
	}{
		{"echo?queue=q", "b", "Idempotency-Key: k", 409, id},
		{"nope", "a", "X: y", 404, "SAP-I-01"},
		{"", "a", "X: y", 404, "/api/jobs/{type}"},
		{"SAP-I-01", "<MATMAS05><IDOC>", "X: y", 400, "line 1"},
		{"echo?qeue=q", "a", "X: y", 400, `"qeue"`},
		{"echo?queue=a;b", "a", "X: y", 400, "semicolon"},
		{"echo?queue=a%00", "a", "X: y", 400, "control character"},
		{"echo?queue=", "a", "X: y", 400, "empty"},
		{"echo?run_at=tomorrow", "a", "X: y", 400, "run_at"},
		{"echo?depends_on=7", "a", "X: y", 400, "depends_on"},
		{"echo", large, "Expect: 100-continue", 413, "max_payload"},
		{"echo", zipped(large), "Content-Encoding: gzip", 413, "max_payload"},
		{"echo", zipped("abcdef")[:20], "Content-Encoding: gzip", 400, "breaks off"},
		{"echo", "a", "Content-Encoding: gzip", 400, "gzip"},
		{"echo", "a", "Content-Encoding: br", 415, "br"},
		{"echo", "a", "Authorization: Bearer jl_wrong", 401, "unknown"},
		{id + "/payload", "a", "X: y", 405, "GET"},
	} {
		answer := op.Do(http.MethodPost, "/api/jobs/"+c.target, c.body, c.header)
		assert.Equal(t, c.status, answer.Status, answer.Body)
		assert.Equal(t, "application/problem+json", answer.Header.Get("Content-Type"), c.target)
		assert.Contains(t, answer.Get("detail"), c.words)
	}
	op.Await(`{jobs {totalCount}}`, "jobs.totalCount", "1")
}

func TestSAPGetsSOAPAnswersAndFaults(t *testing.T) {
	api := start(t, nil)
	basic := "Authorization: Basic " + base64.StdEncoding.EncodeToString([]byte("ALEREMOTE:"+api.As(auth.Submitter).Token))
	envelope := func(segment string) string {
		return `<s:Envelope xmlns:s="http://schemas.xmlsoap.org/soap/envelope/"><s:Body><MATMAS05><IDOC><EDI_DC40><DOCNUM>17</DOCNUM></EDI_DC40>` +
			segment + `</IDOC></MATMAS05></s:Body></s:Envelope>`
	}
	good := envelope(`<E1MARAM><MATNR>1</MATNR></E1MARAM>`)
	for _, c := range []struct {
		body, header string
		status       int
		words        string
	}{{good, basic, 200, "<TransferId>17</TransferId>"}, {envelope(""), basic, 500, "E1MARAM"}, {good, "X: y", 401, "<faultstring>a token"}} {
		answer := api.Nobody().Do(http.MethodPost, "/api/jobs/SAP-I-01", c.body, c.header)
		assert.Equal(t, c.status, answer.Status)
		assert.Contains(t, answer.Body, c.words)
		assert.Contains(t, answer.Header.Get("Content-Type"), "text/xml")
	}
}

func TestEachRouteAdmitsItsRolesAndNoOther(t *testing.T) {
	t.Parallel()
	send := processors.Func(func(ctx context.Context, job *processors.Job) error {
		job.SetSent(job.Payload)
		return apitest.Echo(ctx, job)
	})
	api := apitest.Start(t, apitest.Options{Types: []processors.Type{{Name: "send", Processor: send}}, HTTP: func(o *httpapi.Options) {
		named := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			_, _ = io.WriteString(w, auth.PrincipalOf(r.Context()).Name)
		})
		o.Mounts = []httpapi.Mount{{Pattern: "/", Handler: named, Public: true}, {Pattern: "/agent", Handler: named, Permission: auth.ActAsAgent}}
	}}).StartNode(app.NodeOptions{})
	op := api.As(auth.Operator)
	id := op.Submit("send", "x")
	op.Await(`{job(id: "`+id+`") {state}}`, "job.state", "SUCCEEDED")
	const tokens, readers = "submitter viewer auditor operator admin agent", "auditor operator admin"
	clients := map[string]apitest.Client{"nobody": api.Nobody()}
	for _, role := range auth.Roles() {
		clients[string(role)] = api.As(role)
	}
	for route, admitted := range map[string]string{
		"POST /api/jobs/echo": "submitter operator admin", "GET /graphql?query={__typename}": tokens, "GET /agent": "admin agent",
		"GET /api/jobs/" + id + "/payload": readers, "GET /api/jobs/" + id + "/result": readers, "GET /api/jobs/" + id + "/log": readers,
		"GET /api/jobs/" + id + "/sent": readers,
		"GET /healthz":                  tokens + " nobody", "GET /readyz": tokens + " nobody", "GET /": tokens + " nobody",
	} {
		for role, client := range clients {
			want := http.StatusForbidden
			if strings.Contains(admitted, role) {
				want = http.StatusOK
			} else if role == "nobody" {
				want = http.StatusUnauthorized
			}
			method, path, _ := strings.Cut(route, " ")
			assert.Equal(t, want, client.Do(method, path, "").Status, "%s: %s", role, route)
		}
	}
}

func TestWithoutAuthenticationOtherWebPagesAreKeptOut(t *testing.T) {
	api := start(t, func(o *httpapi.Options) { noAuth(o); o.AllowOrigins = []string{"http://LocalHost:5173/"} })
	const allowed = "Origin: http://localhost:5173"
	for header, status := range map[string]int{
		"X: y": 200, "Origin: " + api.URL: 200, "Host: localhost:8080": 200, "Host: [::1]": 200, allowed: 200,
		"Origin: https://shop.example": 403, "Origin: null": 403, "Origin: http://localhost:9": 403,
		"Host: rebound.example": 403, "Host: 127.0.0.1.example": 403, "Sec-Fetch-Site: cross-site": 403,
	} {
		assert.Equal(t, status, api.Nobody().Do(http.MethodPost, "/api/jobs/echo", "x", header).Status, header)
	}
	assert.Equal(t, `{"name":"anonymous","role":"admin"}`, api.Nobody().Ask(`{viewer {name role}}`).Get("data.viewer"))
	preflight := api.Nobody().Do(http.MethodOptions, "/graphql", "", allowed, "Access-Control-Request-Method: POST", "Access-Control-Request-Headers: content-type")
	assert.Equal(t, http.StatusNoContent, preflight.Status)
	assert.Equal(t, "http://localhost:5173", preflight.Header.Get("Access-Control-Allow-Origin"))
	assert.Equal(t, "content-type", preflight.Header.Get("Access-Control-Allow-Headers"))
}

func TestAnOutageIsA503AndPasses(t *testing.T) {
	t.Parallel()
	proxy, url := pgtest.Proxy(t, pgtest.URL(t))
	client := apitest.Start(t, apitest.Options{Database: url, HTTP: func(o *httpapi.Options) {
		noAuth(o)
		o.Timeout, o.Ready = time.Second, func(context.Context) error { return errors.New("it has no lease") }
	}}).Nobody()
	proxy.Freeze()
	answer := client.Do(http.MethodPost, "/api/jobs/echo", "x")
	assert.Equal(t, http.StatusServiceUnavailable, answer.Status)
	assert.NotEmpty(t, answer.Header.Get("Retry-After"))
	assert.Equal(t, http.StatusOK, client.Do(http.MethodGet, "/healthz", "").Status)
	assert.Equal(t, `[503,"the node is not ready: it has no lease"]`, client.Do(http.MethodGet, "/readyz", "").Get("[status,detail]"))
	proxy.Restore()
	awaitStatus(t, client, http.StatusOK)
}

func awaitStatus(t *testing.T, client apitest.Client, status int) {
	t.Helper()
	require.Eventually(t, func() bool {
		return client.Do(http.MethodPost, "/api/jobs/echo", "x").Status == status
	}, time.Minute, 20*time.Millisecond)
}

type stoppedIntake struct{ intake.Receiver }

func (stoppedIntake) Receive(context.Context, domain.Request, string, []intake.Submission) (intake.Receipt, error) {
	return intake.Receipt{}, fmt.Errorf("%w at position 7: an event cannot be read", query.ErrStopped)
}

func TestStoppedReadModelsAreA503ThatSaysSo(t *testing.T) {
	api := start(t, func(o *httpapi.Options) { o.Intake = stoppedIntake{o.Intake} })
	answer := api.As(auth.Operator).Do(http.MethodPost, "/api/jobs/echo", "x")
	assert.Equal(t, http.StatusServiceUnavailable, answer.Status)
	assert.Equal(t, "the read models have stopped at position 7: an event cannot be read", answer.Get("detail"))
}

func TestAnAlteredPayloadIsNotHandedOut(t *testing.T) {
	api := start(t, noAuth).StartNode(app.NodeOptions{})
	id := api.Nobody().Submit("echo?run_at=2999-01-01T00:00:00Z", strings.Repeat("x", 40<<10))
	_, err := api.DB.Pool().Exec(t.Context(), `UPDATE jobledger.blob_pieces SET data = overlay(data PLACING 'y'::bytea FROM 1)`)
	require.NoError(t, err)
	answer := api.Nobody().Do(http.MethodGet, "/api/jobs/"+id+"/payload", "")
	assert.Equal(t, http.StatusInternalServerError, answer.Status)
	assert.Contains(t, answer.Get("detail"), "SHA-256")
}

// Package apitest serves a whole system over HTTP on loopback, for tests of the API.
package apitest

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/tests/systemtest"
)

// MaxPayload is the system's max_payload.
const MaxPayload = 1 << 20

// Options says how a system differs from the usual one.
type Options struct {
	Database string
	Types    []processors.Type // beside SAP-I-01, and echo and other, which are both Echo
	HTTP     func(*httpapi.Options)
	GraphQL  func(*app.System, *graphql.Options)
	System   func(*app.Options)
}

// API is a system with its HTTP interface. No node runs until StartNode.
type API struct {
	*app.System
	URL     string
	Handler http.Handler
	server  *httptest.Server
	t       testing.TB
	hasNode atomic.Bool
}

// Echo gives its payload back as its result, and logs it. The payload "fail" fails
// for good, "retry" is tried again in an hour, and "hang" reports progress and waits to be cancelled.
func Echo(ctx context.Context, job *processors.Job) error {
	job.Logf("saw %.20s", job.Payload.Data)
	switch string(job.Payload.Data) {
	case "fail":
		return processors.Permanent(processors.WithSummary(errors.New("the press is jammed"), "the press is jammed"))
	case "retry":
		return processors.RetryAt(errors.New("the oven is cold"), time.Now().Add(time.Hour))
	case "hang":
		job.Progress(1, 4)
		<-ctx.Done()
		return ctx.Err()
	}
	job.SetResult(job.Payload.ContentType, job.Payload.Data)
	return nil
}

// Start serves a system until the test ends.
func Start(t testing.TB, opts Options) *API {
	t.Helper()
	if opts.Database == "" {
		opts.Database = systemtest.Database(t)
	}
	logger := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn}))
	types := append([]processors.Type{
		matmas.Type(), {Name: "echo", Processor: processors.Func(Echo)}, {Name: "other", Processor: processors.Func(Echo)},
	}, opts.Types...)
	parts := app.Options{URL: opts.Database, Types: types, MaxPayload: MaxPayload, Logger: logger}
	if opts.System != nil {
		opts.System(&parts)
	}
	system, err := app.Open(t.Context(), parts)
	require.NoError(t, err)
	t.Cleanup(system.Close)
	schema := graphql.Options{
		Dependencies: system.Dependencies, Leases: system.Leases, Waiting: system.Waiting, Pool: system.QueryPool, Logger: logger, Stopping: t.Context().Done(),
		Tokens: system.Tokens,
	}
	if opts.GraphQL != nil {
		opts.GraphQL(system, &schema)
	}
	queries, err := graphql.New(schema)
	require.NoError(t, err)
	options := httpapi.Options{Intake: system.Intake, MaxPayload: system.Dependencies.MaxPayload, Reads: system.Reads, GraphQL: queries, Authenticator: system.Tokens, Timeout: time.Minute, Logger: logger}
	if opts.HTTP != nil {
		opts.HTTP(&options)
	}
	handler, err := httpapi.New(options)
	require.NoError(t, err)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	server.Client().Transport.(*http.Transport).ExpectContinueTimeout = time.Minute
	return &API{System: system, URL: server.URL, Handler: handler, server: server, t: t}
}

// HangUp breaks the open connections. The test's own requests go on over new ones.
func (a *API) HangUp() {
	a.server.Client().CloseIdleConnections()
	a.server.CloseClientConnections()
}

// StartNode runs a node until the test ends.
func (a *API) StartNode(opts app.NodeOptions) *API {
	a.t.Helper()
	opts.Name, opts.Lease, opts.ShutdownGrace = cmp.Or(opts.Name, "a"), cmp.Or(opts.Lease, 5*time.Second), time.Millisecond
	node, err := a.NewNode(opts)
	require.NoError(a.t, err)
	var running sync.WaitGroup
	running.Go(func() { assert.NoError(a.t, node.Run(a.t.Context())) })
	a.t.Cleanup(running.Wait)
	require.Eventually(a.t, node.Ready, time.Minute, 10*time.Millisecond)
	a.hasNode.Store(true)
	return a
}

// Client calls the API with one token.
type Client struct {
	api         *API
	Name, Token string
}

// Nobody gives a client without a token.
func (a *API) Nobody() Client { return Client{api: a} }

// As gives a client with a new token. Like one from format 1, that has no event, so that a test's ledger holds only what the test did.
func (a *API) As(role auth.Role, types ...string) Client {
	a.t.Helper()
	name := string(role) + "-" + rand.Text()[:6]
	token, err := a.Tokens.Create(a.t.Context(), auth.Principal{Name: name, Role: role, Types: types}, domain.Request{})
	require.NoError(a.t, err)
	return Client{a, name, token}
}

// Answer is a response that has been read.
type Answer struct {
	Status int
	Header http.Header
	Body   string
}

// Get gives a part of a JSON body, by a gjson path.
func (a Answer) Get(path string) string { return gjson.Get(a.Body, path).String() }

// Code gives the code of the first GraphQL error, if there is one.
func (a Answer) Code() string { return a.Get("errors.0.extensions.code") }

// Do sends a request. Headers are written as "Name: value".
func (c Client) Do(method, path, body string, headers ...string) Answer {
	c.api.t.Helper()
	response := c.send(c.api.t.Context(), method, path, body, headers)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	require.NoError(c.api.t, err)
	return Answer{response.StatusCode, response.Header, string(data)}
}

func (c Client) send(ctx context.Context, method, path, body string, headers []string) *http.Response {
	t := c.api.t
	t.Helper()
	request, err := http.NewRequestWithContext(ctx, method, c.api.URL+path, strings.NewReader(body))
	require.NoError(t, err)
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		request.Header.Set(name, value)
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	response, err := c.api.server.Client().Do(request)
	require.NoError(t, err)
	return response
}

// Submit makes one job and gives its id. Target is a job type, with any parameters.
func (c Client) Submit(target, payload string, headers ...string) string {
	c.api.t.Helper()
	answer := c.Do(http.MethodPost, "/api/jobs/"+target, payload, headers...)
	require.Equal(c.api.t, http.StatusOK, answer.Status, answer.Body)
	return answer.Get("jobs.0.id")
}

// Ask sends a GraphQL operation. While a node runs, it first waits for the read models, for which a query
// waits only a second. With headers it does not, since one of them asks the server for that.
func (c Client) Ask(query string, headers ...string) Answer {
	c.api.t.Helper()
	if c.api.hasNode.Load() && len(headers) == 0 {
		ctx, cancel := context.WithTimeout(c.api.t.Context(), 30*time.Second)
		_, _ = c.api.Reads.CatchUp(ctx) // if a test has broken them, the answer shows that
		cancel()
	}
	body, err := json.Marshal(map[string]string{"query": query})
	require.NoError(c.api.t, err)
	return c.Do(http.MethodPost, "/graphql", string(body), append([]string{"Content-Type: application/json"}, headers...)...)
}

// Await repeats a query until the part of its data at a gjson path is as wanted, with no error.
// It refuses a mutation, since repeating one would hide that it did not work the first time.
func (c Client) Await(query, path, want string) {
	c.api.t.Helper()
	document, err := parser.ParseQuery(&ast.Source{Input: query})
	require.NoError(c.api.t, err)
	for _, operation := range document.Operations {
		require.Equal(c.api.t, ast.Query, operation.Operation, "Await takes only queries. Await what a mutation needs, and send it with Expect")
	}
	for deadline := time.Now().Add(2 * time.Minute); ; time.Sleep(20 * time.Millisecond) {
		answer := c.Ask(query)
		require.Empty(c.api.t, answer.Code(), answer.Body)
		if got := answer.Get("data." + path); got == want || time.Now().After(deadline) {
			require.Equal(c.api.t, want, got, answer.Body)
			return
		}
	}
}

package serve

import (
	"context"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/pgtest"
)

func TestMain(m *testing.M) { pgtest.Main(m) }

// The usual sets of callers. "nobody" has no token.
const (
	anyToken  = "submitter viewer auditor operator admin agent"
	everybody = anyToken + " nobody"
)

// routeRow is a row of the table of roles.
type routeRow struct {
	pattern string // as it is mounted
	request string // a method and a path that the pattern matches
	roles   string // who gets an answer other than 401 or 403
	config  string // the YAML that the route needs in order to be mounted, if any
}

const unknownJobPath = "/api/jobs/00000000-0000-7000-8000-000000000000"

var routeRows = []routeRow{
	{pattern: "/api/jobs/{type}", request: "POST /api/jobs/SAP-I-01", roles: "submitter operator admin"},
	{pattern: "/api/jobs/{id}/{what}", request: "GET " + unknownJobPath + "/payload", roles: "auditor operator admin"},
	{pattern: "/api/jobs/{id}/{what}", request: "GET " + unknownJobPath + "/result", roles: "auditor operator admin"},
	{pattern: "/api/jobs/{id}/{what}", request: "GET " + unknownJobPath + "/log", roles: "auditor operator admin"},
	{pattern: "/graphql", request: "GET /graphql?query={__typename}", roles: anyToken},
	{pattern: "/healthz", request: "GET /healthz", roles: everybody},
	{pattern: "/readyz", request: "GET /readyz", roles: everybody},
	{pattern: "/api/", request: "GET /api/nothing", roles: everybody},
	{pattern: "/{$}", request: "GET /", roles: everybody},
	{pattern: "/assets/", request: "GET /assets/nothing.js", roles: everybody},
	{pattern: "/", request: "GET /nothing", roles: everybody},
	{pattern: "/api/agent/{call}", request: "POST /api/agent/sync", roles: "agent admin"},
	{pattern: "/api/audit/bundle", request: "GET /api/audit/bundle?queue=q", roles: "auditor operator admin"},
	{pattern: "/api/exports/{id}", request: "GET /api/exports/00000000-0000-7000-8000-000000000000", roles: "viewer auditor operator admin"},
	{pattern: "/metrics", request: "GET /metrics", roles: "viewer auditor operator admin"},
}

// Operators act through /graphql, whose mutations package graphql holds to the same.
func TestEveryRouteThatWritesIsKnownToRecordThat(t *testing.T) {
	recording := []string{"/api/jobs/{type}", "/api/agent/{call}"} // JobCreated, and an agent's reports
	for _, row := range routeRows {
		if !strings.HasPrefix(row.request, "GET ") {
			assert.Contains(t, recording, row.pattern, "let the route record what it changes, and list it here")
		}
	}
}

// preparedServer puts a node together as serve does, with all its parts, but does not run it.
func preparedServer(t *testing.T, yaml string) *server {
	t.Helper()
	file := filepath.Join(t.TempDir(), "jobledger.yaml")
	require.NoError(t, os.WriteFile(file, []byte("lease: 10s\n"+yaml), 0o600))
	cfg, err := config.Load(file)
	require.NoError(t, err)
	cfg.Database, cfg.Data = pgtest.URL(t), config.Path(t.TempDir())
	in := &setup.Installation{
		Env:    &command.Env{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, Getenv: func(string) string { return "" }},
		Config: cfg, File: file, Logger: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError})),
	}
	t.Cleanup(func() { assert.NoError(t, in.Close()) })
	s, err := newServer(in, serveFlags{listen: "127.0.0.1:0"})
	require.NoError(t, err)
	require.NoError(t, s.prepare(t.Context()))
	return s
}

func TestEachRouteAdmitsItsRolesAndNoOther(t *testing.T) {
	t.Parallel()
	var yaml []string
	for _, row := range routeRows {
		if !slices.Contains(yaml, row.config) {
			yaml = append(yaml, row.config)
		}
	}
	s := preparedServer(t, strings.Join(yaml, "\n"))
	node, err := s.system.NewNode(s.node)
	require.NoError(t, err)
	handler, err := s.handler(node)
	require.NoError(t, err)

	var projecting sync.WaitGroup
	projecting.Go(func() { _ = s.system.Projections.Run(t.Context(), "test") })
	t.Cleanup(projecting.Wait)

	mux := http.NewServeMux()
	for _, pattern := range handler.(interface{ Patterns() []string }).Patterns() {
		mux.Handle(pattern, handler)
		assert.True(t, slices.ContainsFunc(routeRows, func(row routeRow) bool { return row.pattern == pattern }),
			"the route %s has no row in the table of roles: add one to routeRows", pattern)
	}
	tokens := s.system.Tokens
	secrets := map[string]string{"nobody": ""}
	for _, role := range auth.Roles() {
		secrets[string(role)], err = tokens.Create(t.Context(), auth.Principal{Name: string(role), Role: role}, domain.Request{Actor: "test"})
		require.NoError(t, err)
	}
	for _, row := range routeRows {
		for role, secret := range secrets {
			method, path, _ := strings.Cut(row.request, " ")
			ctx, answered := context.WithTimeout(t.Context(), 20*time.Second)
			request := httptest.NewRequestWithContext(ctx, method, path, nil)
			request.Header.Set("Authorization", "Bearer "+secret)
			_, pattern := mux.Handler(request)
			require.Equal(t, row.pattern, pattern, row.request)
			answer := headOnly{httptest.NewRecorder(), answered}
			handler.ServeHTTP(answer, request)
			answered()
			switch {
			case slices.Contains(strings.Fields(row.roles), role):
				assert.NotContains(t, []int{http.StatusUnauthorized, http.StatusForbidden}, answer.Code, "%s: %s", role, row.request)
			case role == "nobody":
				assert.Equal(t, http.StatusUnauthorized, answer.Code, "%s: %s", role, row.request)
			default:
				assert.Equal(t, http.StatusForbidden, answer.Code, "%s: %s", role, row.request)
			}
		}
	}
}

// headOnly hangs up once the status is known, since some answers are streams.
type headOnly struct {
	*httptest.ResponseRecorder
	hangUp func()
}

func (h headOnly) WriteHeader(status int) {
	h.ResponseRecorder.WriteHeader(status)
	h.hangUp()
}

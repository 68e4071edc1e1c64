// Package httpapi is a node's HTTP interface: submissions, downloads, health and
// the door to GraphQL.
//
// A submission is answered 200 only once it is durable. Every error is
// application/problem+json, or a SOAP fault for a SOAP request. Web pages of other
// origins reach nothing unless they are listed.
package httpapi

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/projections/query"
)

const submitPattern = "/api/jobs/{type}"

// Options says what to serve. Intake, MaxPayload and either Authenticator or NoAuth are required.
type Options struct {
	Intake     intake.Receiver
	MaxPayload int64 // in bytes

	// A node has these two. An agent has neither, and serves only submissions and the probes.
	Reads   *query.Reads
	GraphQL http.Handler
	// Sealer lets a node export bundles.
	Sealer *audit.Sealer

	Authenticator auth.Authenticator
	// NoAuth makes every caller the admin "anonymous". Only requests to a loopback name are then served.
	NoAuth bool
	// AllowOrigins lists the web pages beside the node's own that may call it, such as http://localhost:5173.
	AllowOrigins []string

	// Ready says why the node takes no jobs, or returns nil. Anybody may read its words at /readyz.
	Ready  func(context.Context) error
	Mounts []Mount

	// Timeout is how long a request waits for memory, and then for the database, before it gets 503. The default is 10s,
	// and a submission gets a further second for each MiB.
	Timeout time.Duration
	Logger  *slog.Logger
}

// Mount is a further handler. It either needs a permission or is public.
type Mount struct {
	Pattern    string // as for http.ServeMux, without a method
	Handler    http.Handler
	Permission auth.Permission
	AllTypes   bool // refuses callers who are limited to job types
	Public     bool
}

type server struct {
	Options
	mux      *http.ServeMux
	origins  map[string]bool // as browsers spell them
	patterns []string
}

// New returns the node's whole handler. The http.Server should set ReadHeaderTimeout
// and IdleTimeout; the handler bounds the time for bodies itself.
func New(opts Options) (http.Handler, error) {
	switch {
	case opts.Intake == nil || opts.MaxPayload < 1:
		return nil, errors.New("httpapi.Options needs Intake and MaxPayload")
	case (opts.Reads == nil) != (opts.GraphQL == nil):
		return nil, errors.New("httpapi.Options needs both Reads and GraphQL, or neither")
	case opts.NoAuth == (opts.Authenticator != nil):
		return nil, errors.New("httpapi.Options needs either an Authenticator or NoAuth")
	}
	opts.Logger, opts.Timeout = cmp.Or(opts.Logger, slog.Default()), cmp.Or(opts.Timeout, 10*time.Second)
	if !opts.NoAuth {
		// With that type, a limited caller could read everybody's exports as the results of ordinary jobs.
		opts.Authenticator = auth.Confine(opts.Authenticator, export.TypeName)
	}
	s := &server{Options: opts, mux: http.NewServeMux(), origins: map[string]bool{}}
	for _, text := range opts.AllowOrigins {
		origin, err := auth.ParseOrigin(text)
		if err != nil {
			return nil, err
		}
		s.origins[origin] = true
	}
	for _, m := range s.routes() {
		if err := s.mount(m); err != nil {
			return nil, fmt.Errorf("mount %q: %w", m.Pattern, err)
		}
	}
	return s, nil
}

func (s *server) routes() []Mount {
	mounts := append([]Mount{
		{Pattern: submitPattern, Handler: s.only(http.MethodPost, s.submit), Permission: auth.Submit},
		{Pattern: "/healthz", Handler: s.only(http.MethodGet, alive), Public: true},
		{Pattern: "/readyz", Handler: s.only(http.MethodGet, s.ready), Public: true},
	}, s.Mounts...)
	if s.Reads == nil {
		return append(mounts, Mount{Pattern: "/", Handler: s.handle(askANode), Public: true})
	}
	mounts = append(mounts,
		Mount{Pattern: "/api/jobs/{id}/{what}", Handler: s.only(http.MethodGet, s.download), Permission: auth.ReadContent},
		Mount{Pattern: "/api/exports/{id}", Handler: s.only(http.MethodGet, s.downloadExport), Permission: auth.Read},
		Mount{Pattern: "/graphql", Handler: s.handle(s.graphql), Permission: auth.Identify},
		Mount{Pattern: "/api/", Handler: s.handle(noRoute), Public: true},
	)
	if s.Sealer != nil {
		mounts = append(mounts, s.bundles())
	}
	if !slices.ContainsFunc(mounts, func(m Mount) bool { return m.Pattern == "/" }) {
		mounts = append(mounts, Mount{Pattern: "/", Handler: s.handle(noRoute), Public: true})
	}
	return mounts
}

func (s *server) mount(m Mount) (err error) {
	if m.Handler == nil || m.Public == (m.Permission != "") {
		return errors.New("it needs a handler, and either a permission or Public")
	}
	defer func() {
		if conflict := recover(); conflict != nil {
			err = fmt.Errorf("%v", conflict)
		}
	}()
	if !m.Public {
		m.Handler = s.requiring(m, s.recording(m))
	}
	s.mux.Handle(m.Pattern, m.Handler)
	s.patterns = append(s.patterns, m.Pattern)
	return nil
}

// Patterns lists every route, so that a test can tell when it has missed one.
func (s *server) Patterns() []string { return s.patterns }

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	if r.ContentLength != 0 { // also bounds the server's wait for a body that no handler reads
		_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(idleTime))
	}
	if needsDraining(r) {
		var refusals *draining
		refusals, r = drain(w, r)
		w = refusals
		defer refusals.finish()
	}
	defer func() {
		if cause := recover(); cause == http.ErrAbortHandler { //nolint:errorlint // net/http compares it so
			panic(cause)
		} else if cause != nil {
			s.Logger.Error("a request's handler panicked", "path", r.URL.Path, "cause", cause, "stack", string(debug.Stack()))
			s.fail(w, r, refuse(http.StatusInternalServerError, "the node met an internal error; its log has the cause"))
		}
	}()
	switch answered, err := s.admitBrowser(w, r); {
	case err != nil:
		s.fail(w, r, err)
	case !answered:
		s.mux.ServeHTTP(w, r)
	}
}

// route answers a request, or returns an error before it has written anything.
type route func(http.ResponseWriter, *http.Request) error

func (s *server) handle(serve route) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := serve(w, r); err != nil {
			s.fail(w, r, err)
		}
	})
}

func (s *server) only(method string, serve route) http.Handler {
	allowed := []string{method}
	if method == http.MethodGet {
		allowed = append(allowed, http.MethodHead)
	}
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		if !slices.Contains(allowed, r.Method) {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			return refuse(http.StatusMethodNotAllowed, "%.200q takes %s, not %.20s", r.URL.Path, method, r.Method)
		}
		return serve(w, r)
	})
}

func noRoute(_ http.ResponseWriter, r *http.Request) error {
	return refuse(http.StatusNotFound, "there is nothing at %.200q. Jobs go to POST /api/jobs/{type}, and queries to /graphql", r.URL.Path)
}

func askANode(http.ResponseWriter, *http.Request) error {
	return refuse(http.StatusNotFound, "an agent only takes POST /api/jobs/{type}. Ask a node for the rest")
}

func alive(w http.ResponseWriter, _ *http.Request) error {
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = io.WriteString(w, "ok\n")
	return nil
}

func (s *server) ready(w http.ResponseWriter, r *http.Request) error {
	ctx, cancel := context.WithTimeout(r.Context(), min(s.Timeout, 2*time.Second))
	defer cancel()
	if s.Ready != nil {
		if err := s.Ready(ctx); err != nil {
			return refuse(http.StatusServiceUnavailable, "the node is not ready: %v", err)
		}
	}
	return alive(w, r)
}

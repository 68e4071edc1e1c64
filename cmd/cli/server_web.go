package cli

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"slices"
	"time"

	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/graphql"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/lease"

	"github.com/jobledger/jobledger/internal/problem"
)

const (
	headerTimeout  = 10 * time.Second
	idleTimeout    = 2 * time.Minute
	maxHeaderBytes = 256 << 10
)

// webServer sets no deadline for bodies and answers, since some are large or streams. Each handler sets its own.
func (s *server) webServer(node *engine.Node) (*http.Server, error) {
	handler, err := s.handler(node)
	if err != nil {
		return nil, err
	}
	web := &http.Server{
		Handler: handler, ReadHeaderTimeout: headerTimeout, IdleTimeout: idleTimeout,
		MaxHeaderBytes: maxHeaderBytes, ErrorLog: slog.NewLogLogger(s.logger.Handler(), slog.LevelWarn),
	}
	for _, end := range s.onShutdown {
		web.RegisterOnShutdown(end)
	}
	return web, nil
}

func (s *server) handler(node *engine.Node) (_ http.Handler, err error) {
	if s.api.GraphQL, err = graphql.New(s.graphql); err != nil {
		return nil, err
	}
	s.api.Ready = func(ctx context.Context) error {
		if err := s.system.Halted(ctx); err != nil {
			return err
		}
		if !node.Ready() {
			return errors.New("the node is starting, stopping or cut off from its database")
		}
		return nil
	}
	api, err := httpapi.New(s.api)
	if err != nil || slices.Contains(s.node.Roles, lease.API) {
		return api, err
	}
	probes := http.NewServeMux()
	for _, path := range []string{"/healthz", "/readyz", "/metrics"} {
		probes.Handle(path, api)
	}
	probes.HandleFunc("/", func(w http.ResponseWriter, _ *http.Request) {
		problem.Write(w, http.StatusNotFound, "this node does not have the role api. Use one that does")
	})
	return probes, nil
}

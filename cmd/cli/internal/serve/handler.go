package serve

import (
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/graphql"
	"github.com/jobledger/jobledger/infra/console"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/problem"
)

func (s *server) handler(node *engine.Node) (_ http.Handler, err error) {
	if s.api.GraphQL, err = graphql.New(s.graphql); err != nil {
		return nil, err
	}
	s.api.Ready = func(ctx context.Context) error {
		if err := s.system.Unfit(ctx); err != nil {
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

func serveConsole(s *server) error {
	files := console.New()
	for _, pattern := range []string{"/{$}", "/assets/"} {
		s.api.Mounts = append(s.api.Mounts, httpapi.Mount{Pattern: pattern, Handler: files, Public: true})
	}
	return nil
}

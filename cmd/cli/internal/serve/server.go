package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/setup"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/graphql"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/internal/problem"
)

// server is a node being put together. Parts may change its second group of
// fields, and add to the clean-up with OnClose.
type server struct {
	*setup.Installation
	flags  serveFlags
	system *app.System

	node     app.NodeOptions
	graphql  graphql.Options
	api      httpapi.Options
	listener net.Listener
	url      string
	// tasks run on this node for as long as it serves. An error from one stops the node.
	tasks []func(context.Context) error
}

func (s *server) prepare(ctx context.Context) (err error) {
	if s.system, err = s.OpenSystem(ctx); err != nil {
		return err
	}
	if s.node.Settings, err = settings.Record(ctx, s.system.DB.Pool(), s.Config.Settings()); err != nil {
		return err
	}
	if err := s.recordExpectations(ctx); err != nil {
		return err
	}
	s.graphql = graphql.Options{
		Dependencies: s.system.Dependencies, Leases: s.system.Leases, Waiting: s.system.Waiting, Pool: s.system.QueryPool, Logger: s.Logger,
		Scheduler: s.system.Scheduler, Tokens: s.system.Tokens,
	}
	s.api = httpapi.Options{
		Intake: s.system.Intake, MaxPayload: s.system.Dependencies.MaxPayload, Reads: s.system.Reads,
		NoAuth: s.flags.noAuth, AllowOrigins: s.flags.origins, Logger: s.Logger,
	}
	for _, part := range serveParts {
		if err := part(s); err != nil {
			return err
		}
	}
	return nil
}

// run serves until stop ends. The port stays open while the node drains, so that
// probes see it alive but not ready, and operators can still cancel its jobs.
func (s *server) run(stop context.Context) error {
	node, err := s.system.NewNode(s.node)
	if err != nil {
		return err
	}
	portClosed := make(chan struct{}) // ends subscriptions, which would never end by themselves
	s.graphql.Stopping = portClosed
	handler, err := s.handler(node)
	if err != nil {
		return err
	}
	if err := s.system.RecordConfiguration(stop); err != nil && stop.Err() == nil {
		s.Logger.Warn("the node takes no work until its configuration is in the ledger", "error", err)
	}
	port := web.NewServer(handler, s.Logger)
	port.RegisterOnShutdown(func() { close(portClosed) })
	parts, stopping := errgroup.WithContext(stop)
	serving, endServing := context.WithCancel(context.WithoutCancel(stop))
	parts.Go(func() error {
		defer endServing()
		return node.Run(stopping)
	})
	parts.Go(func() error { return port.Run(s.listener) })
	for _, task := range s.tasks {
		parts.Go(func() error {
			if err := task(serving); serving.Err() == nil {
				return err
			}
			return nil
		})
	}
	s.Logger.Info("started", "node", s.node.Name, "listen", s.listener.Addr().String(), "roles", s.node.Roles, "version", s.Version)
	fmt.Fprintln(s.Stdout, web.ListeningPrefix+s.url)

	select {
	case <-stopping.Done():
	case <-serving.Done():
	}
	if stop.Err() != nil {
		s.Logger.Info("stopping once running jobs have finished; a second signal ends the node at once", "grace", s.node.ShutdownGrace)
	}
	<-serving.Done()
	port.Stop()
	if err = parts.Wait(); err == nil {
		s.Logger.Info("stopped")
	}
	return err
}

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

package serve

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/cmd/cli/internal/metrics"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/engine/alerts"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
)

func serveMetrics(s *server) error {
	mount := httpapi.Mount{Pattern: "/metrics", Public: s.Config.Auth.PublicMetrics, Handler: metrics.New(metrics.Options{
		Node: s.node.Name, Version: s.Version, Types: s.system.Catalog.Names(), Reads: s.system.Reads, Leases: s.system.Leases, Waiting: s.system.Waiting,
		Refused: s.system.Refused, Logger: s.Logger,
	})}
	if !mount.Public {
		mount.Permission, mount.AllTypes = auth.Read, true
	}
	s.api.Mounts = append(s.api.Mounts, mount)
	return nil
}

func sendAlerts(s *server) error {
	c := s.Config.Alerts
	if c == nil {
		return nil
	}
	client, err := web.ClientTrusting(c.CAFile)
	if err != nil {
		return fmt.Errorf("alerts.ca_file: %w", err)
	}
	s.node.Alerts = &alerts.Webhook{URL: c.URL, Headers: c.Headers, Client: client, StalledFor: c.StalledFor, WaitingFor: c.WaitingFor, Every: c.Every}
	return nil
}

func serveAudit(s *server) error {
	s.graphql.Sealer = s.system.Sealer
	s.api.Sealer = s.system.Sealer
	s.tasks = append(s.tasks, func(ctx context.Context) error {
		s.system.Sealer.Watch(ctx, s.node.Name)
		return nil
	})
	return nil
}

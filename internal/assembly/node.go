package assembly

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/internal/lease"
)

const (
	maxConcurrency = 100_000
	minLease       = 200 * time.Millisecond
)

// NodeOptions is a node's settings. Each has a default.
type NodeOptions struct {
	Name          string        // the host's name
	Roles         []lease.Role  // all
	Concurrency   int           // 64
	Lease         time.Duration // 3s
	ShutdownGrace time.Duration // 30s
	Settings      string        // a digest of the settings that all nodes should share
	Duties        []engine.Duty // beside the built-in ones
}

// NewNode makes a node, which has yet to Run.
func (s *System) NewNode(opts NodeOptions) (*engine.Node, error) {
	if err := opts.complete(); err != nil {
		return nil, err
	}
	duties := []engine.Duty{
		{Name: "projections", Run: func(ctx context.Context, term engine.Term) error { return s.Projections.Run(ctx, term.Run) }},
		{Name: "outbox", Run: func(ctx context.Context, term engine.Term) error { return s.Outbox.Relay(ctx, term.Node) }},
		{Name: "schedules", Run: func(ctx context.Context, _ engine.Term) error { return s.Scheduler.Run(ctx) }},
	}
	parts := engine.Options{
		Name: opts.Name, Roles: opts.Roles, Concurrency: opts.Concurrency, Lease: opts.Lease, ShutdownGrace: opts.ShutdownGrace,
		Settings: opts.Settings, Types: s.Catalog.runnable(), Duties: append(duties, opts.Duties...), Logger: s.Logger,
		Log: coldPayloads{s.Log, s.History}, Blobs: s.History.Blobs(), Leases: haltedLeases{s.Leases, s}, Effects: s.DB.Effects(),
		Backlog: restoredBacklog{s.Reads, s}, Dependencies: s.Reads, Resources: s.Resources, Permits: s.Permits,
	}
	s.addBridges(&parts)
	if err := s.addSealing(&parts); err != nil {
		return nil, err
	}
	return engine.New(parts), nil
}

func (o *NodeOptions) complete() error {
	all := []lease.Role{lease.Orchestrator, lease.Executor, lease.API}
	host, _ := os.Hostname() // without one, the next default serves
	o.Name = cmp.Or(o.Name, host, "node")
	o.Concurrency, o.Lease, o.ShutdownGrace = cmp.Or(o.Concurrency, 64), cmp.Or(o.Lease, 3*time.Second), cmp.Or(o.ShutdownGrace, 30*time.Second)
	if len(o.Roles) == 0 {
		o.Roles = all
	}
	for _, role := range o.Roles {
		if !slices.Contains(all, role) {
			return fmt.Errorf("there is no role %q; the roles are orchestrator, executor and api", role)
		}
	}
	switch {
	case o.Concurrency < 1 || o.Concurrency > maxConcurrency:
		return fmt.Errorf("the concurrency is %d; it must lie between 1 and %d", o.Concurrency, maxConcurrency)
	case o.Lease < minLease:
		return fmt.Errorf("the lease is %v; it must be at least %v", o.Lease, minLease)
	}
	return domain.CheckName("node name", o.Name)
}

package app

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/internal/cluster/lease"
)

// The bounds of a node's settings. The tags of config.Limits repeat them, so that an error names its line.
const (
	maxConcurrency   = 10_000
	minJobMemory     = 1 << 20
	maxJobMemory     = 1 << 40
	minLease         = 500 * time.Millisecond
	maxLease         = 10 * time.Minute
	minShutdownGrace = time.Millisecond
	maxShutdownGrace = 24 * time.Hour
)

// NodeOptions is a node's settings. Each has a default.
type NodeOptions struct {
	Name          string        // the host's name
	Roles         []lease.Role  // all
	Concurrency   int           // 72
	JobMemory     int64         // 512 MiB
	Lease         time.Duration // 3s
	ShutdownGrace time.Duration // 30s
	Settings      string        // a digest of the settings that all nodes should share
	Duties        []engine.Duty // beside the built-in ones
	Exit          func(error)   // as in engine.Options
}

// NewNode makes a node, which has yet to Run.
func (s *System) NewNode(opts NodeOptions) (*engine.Node, error) {
	if err := opts.Complete(); err != nil {
		return nil, err
	}
	duties := []engine.Duty{
		{Name: "projections", Run: func(ctx context.Context, term engine.Term) error { return s.Projections.Run(ctx, term.Run) }},
		{Name: "outbox", Run: func(ctx context.Context, term engine.Term) error { return s.Outbox.Relay(ctx, term.Node) }},
		{Name: "schedules", Run: func(ctx context.Context, _ engine.Term) error { return s.Scheduler.Run(ctx) }},
	}
	parts := engine.Options{
		Name: opts.Name, Roles: opts.Roles, Concurrency: opts.Concurrency, Lease: opts.Lease, ShutdownGrace: opts.ShutdownGrace,
		JobMemory: opts.JobMemory, Exit: opts.Exit,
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

// Complete fills in the defaults, and checks the bounds.
func (o *NodeOptions) Complete() (err error) {
	host, _ := os.Hostname() // without one, the next default serves
	o.Name = cmp.Or(o.Name, host, "node")
	o.Concurrency, o.Lease, o.ShutdownGrace = cmp.Or(o.Concurrency, 72), cmp.Or(o.Lease, 3*time.Second), cmp.Or(o.ShutdownGrace, 30*time.Second)
	o.JobMemory = cmp.Or(o.JobMemory, 512<<20)
	if o.Roles, err = ParseRoles(o.Roles); err != nil {
		return err
	}
	switch {
	case o.Concurrency < 1 || o.Concurrency > maxConcurrency:
		return fmt.Errorf("the concurrency is %d; it must lie between 1 and %d", o.Concurrency, maxConcurrency)
	case o.JobMemory < minJobMemory || o.JobMemory > maxJobMemory:
		return fmt.Errorf("the memory for jobs is %d bytes; it must lie between 1 MiB and 1 TiB", o.JobMemory)
	case o.Lease < minLease || o.Lease > maxLease:
		return fmt.Errorf("the lease is %v; it must lie between %v and %v", o.Lease, minLease, maxLease)
	case o.ShutdownGrace < minShutdownGrace || o.ShutdownGrace > maxShutdownGrace:
		return fmt.Errorf("the shutdown grace is %v; it must lie between %v and %v", o.ShutdownGrace, minShutdownGrace, maxShutdownGrace)
	}
	return domain.CheckName("node name", o.Name)
}

// ParseRoles gives the named roles, each once and in a fixed order. No names mean all roles.
func ParseRoles[Name ~string](names []Name) ([]lease.Role, error) {
	all := []lease.Role{lease.Orchestrator, lease.Executor, lease.API}
	if len(names) == 0 {
		return all, nil
	}
	var named []lease.Role
	for _, name := range names {
		role := lease.Role(strings.ToLower(strings.TrimSpace(string(name))))
		if !slices.Contains(all, role) {
			return nil, fmt.Errorf("there is no role %q; the roles are orchestrator, executor and api", name)
		}
		named = append(named, role)
	}
	return slices.DeleteFunc(all, func(role lease.Role) bool { return !slices.Contains(named, role) }), nil
}

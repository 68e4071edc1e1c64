package app

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/alerts"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/settings"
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
	Exit          func(error)   // as in engine.Options

	// Describe returns the node's configuration file as the ledger records it. It is nil if there is none.
	// A job type that it lists without a processor is the program's own.
	Describe func(settings.Key) *configuration.Draft
	// ChangedBy and ChangeReason are recorded if the node brings a new version of the configuration.
	ChangedBy, ChangeReason string

	Alerts  *alerts.Webhook   // nil sends none
	Sources []channels.Source // that the leader polls or expects
	Duties  []engine.Duty     // beside the built-in ones
}

// NewNode makes a node, which has yet to Run.
func (s *System) NewNode(opts NodeOptions) (*engine.Node, error) {
	if err := opts.Complete(); err != nil {
		return nil, err
	}
	if s.Sealer.HasKey() {
		if err := s.Sealer.MakeKey(); err != nil {
			return nil, err
		}
	}
	for _, t := range s.opts.Types {
		if err := CheckRetention(t, s.opts); err != nil {
			s.Logger.Error("a retention cannot take effect", "error", err)
		}
	}
	recorder := s.Configurations.NewRecorder(configuration.Node{
		Name: opts.Name, Author: domain.CleanText(opts.ChangedBy), Reason: domain.CleanText(opts.ChangeReason), Describe: s.describer(opts.Describe),
	})
	blobs := s.History.Blobs()
	if slices.Contains(opts.Roles, lease.Executor) {
		blobs = s.recent.Serving(blobs)
	}
	return engine.New(engine.Options{
		Name: opts.Name, Roles: opts.Roles, Concurrency: opts.Concurrency, JobMemory: opts.JobMemory, Lease: opts.Lease,
		ShutdownGrace: opts.ShutdownGrace, Settings: opts.Settings, Exit: opts.Exit,
		Types: s.Catalog.Runnable(), Resources: s.Resources, Duties: s.duties(opts),
		Log: s.Log, Blobs: blobs, Leases: s.guard.Leases(recorder.Leases(s.Leases)), Effects: s.DB.Effects(), Permits: s.Permits,
		Backlog: retention.Backlog{Reads: s.Reads, History: s.History}, Dependencies: s.Reads, FollowUps: s.Intake, Logger: s.Logger,
	}), nil
}

// Complete fills in the defaults, and checks the bounds.
func (o *NodeOptions) Complete() (err error) {
	host, _ := os.Hostname() // without one, the next default serves
	o.Name = cmp.Or(o.Name, host, "node")
	o.Concurrency = cmp.Or(o.Concurrency, 72)
	o.Lease = cmp.Or(o.Lease, 3*time.Second)
	o.ShutdownGrace = cmp.Or(o.ShutdownGrace, 30*time.Second)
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

// ParseRoles returns the named roles, each once and in a fixed order. No names mean all roles.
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

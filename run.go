package jobledger

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/tracing"
)

// Node is the settings of a node. Its zero value is a good start.
type Node struct {
	Name string // the host's name by default
	// Roles is Orchestrator, Executor or, by default, both. A cluster needs at least one of each.
	Roles []Role
	// Concurrency is how many jobs run at once; 72 by default, at most 10,000. A ninth, and at most 16, is kept
	// for the types that have few running, so by default one type has up to 64.
	Concurrency int
	// JobMemory is the budget, in bytes, for the decoded payloads of running jobs; 512 MiB by default.
	// One type may take half. See [processors.Expander].
	JobMemory int64
	// Lease is how long a silent node keeps its queues, from 500ms to 10m; 3s by default.
	Lease time.Duration
	// ShutdownGrace is how long running jobs may go on once Run's context has ended, from 1ms to a day; 30s by default.
	ShutdownGrace time.Duration
	// ChangedBy and ChangeReason are recorded as the author and the reason if the program's version, job
	// types, schedules or resources differ from what the ledger has. Nothing checks them.
	ChangedBy, ChangeReason string
}

// Role is a part that a node may play.
type Role string

// The roles of a node.
const (
	Orchestrator Role = "orchestrator" // may be elected to assign queues and keep the read models
	Executor     Role = "executor"     // runs jobs
)

// Run takes part in the cluster until ctx ends. It then lets running jobs finish
// and returns nil. It outlasts outages of the database.
//
// End the process if it returns an error. One cause is a processor that ignores its context
// and is still at work while its queue moves to another node; nothing else can stop that.
func (c *Client) Run(ctx context.Context, settings Node) error {
	if len(settings.Roles) == 0 {
		settings.Roles = []Role{Orchestrator, Executor}
	}
	opts := app.NodeOptions{
		Name: settings.Name, Concurrency: settings.Concurrency, Lease: settings.Lease, ShutdownGrace: settings.ShutdownGrace,
		JobMemory: settings.JobMemory, ChangedBy: settings.ChangedBy, ChangeReason: settings.ChangeReason,
	}
	for _, role := range settings.Roles {
		opts.Roles = append(opts.Roles, lease.Role(role))
	}
	node, err := c.system.NewNode(opts)
	if err != nil {
		return err
	}
	return node.Run(tracing.Without(ctx)) // a span around the whole run is no job's parent
}

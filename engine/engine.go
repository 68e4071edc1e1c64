// Package engine runs a node: it keeps the node's lease, executes the jobs of the
// slots that the node owns, and leads the cluster when it is elected.
//
// A node that cannot renew its lease cancels its jobs before the lease ends. If it
// is then found dead, it begins a new run with nothing carried over; its queues'
// next owners record what became of its attempts. A processor that goes on working
// even so can be stopped only by the end of the process: see ErrStillAtWork.
package engine

import (
	"context"
	"crypto/rand"
	"encoding/hex"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/executor"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/processors"
)

// recordGrace is how long a stopping node tries to record how its cancelled attempts ended.
const recordGrace = 10 * time.Second

// Options is a node's settings and parts. All are required but Settings, Resources, Duties and Exit.
type Options struct {
	Name          string
	Roles         []lease.Role
	Concurrency   int
	JobMemory     int64 // for the decoded payloads of running jobs, in bytes
	Lease         time.Duration
	ShutdownGrace time.Duration              // how long running jobs may go on once the node is told to stop
	Settings      string                     // a digest of the settings that all nodes should share
	Types         map[string]processors.Type // those that it can run, with their defaults filled in
	Resources     map[string]domain.Limit
	Duties        []Duty
	// Exit ends the process at once. It is called with ErrStillAtWork, which Run otherwise returns.
	Exit func(cause error)

	Log          ledger.Log
	Blobs        ledger.Blobs
	Leases       lease.Store
	Effects      attempt.Effects
	Permits      permit.Store
	Backlog      Backlog
	Dependencies Dependencies
	Logger       *slog.Logger
	FollowUps    intake.FollowUpChecker
}

// Backlog is where an executor reads the unfinished jobs of the slots that it takes over.
type Backlog = executor.Backlog

// Node is one member of the cluster.
type Node struct {
	opts    Options
	current atomic.Pointer[leaseState]
}

// New returns a node that has yet to Run.
func New(opts Options) *Node {
	opts.Logger = opts.Logger.With("node", opts.Name)
	return &Node{opts: opts}
}

// Ready reports whether the node holds its lease, reaches the database, can read its backlog and is not stopping.
func (n *Node) Ready() bool {
	state := n.current.Load()
	return state != nil && state.ready()
}

var errFoundDead = errors.New("the node's lease ran out and it was found dead")

// Run takes part in the cluster until ctx ends. It then lets running jobs finish,
// for at most ShutdownGrace, and returns nil. It outlasts outages; an error means
// that this node must not go on, as when the ledger has gone backwards.
func (n *Node) Run(ctx context.Context) error {
	for {
		err := n.runOnce(ctx)
		if !errors.Is(err, errFoundDead) {
			return err
		}
		if ctx.Err() != nil {
			return nil
		}
		n.opts.Logger.Warn("the lease ran out and other nodes have taken over; joining afresh")
	}
}

// runOnce is one run: the life of one lease.
func (n *Node) runOnce(stop context.Context) error {
	ctx, end := context.WithCancelCause(context.WithoutCancel(stop))
	state := newLeaseState(ctx, n.opts.Lease)
	n.current.Store(state)
	holder := lease.Holder{
		Run: newRun(), Node: n.opts.Name, Roles: n.opts.Roles, Settings: n.opts.Settings,
		Types: slices.Sorted(maps.Keys(n.opts.Types)), Capacity: n.opts.Concurrency,
		Resources: slices.Sorted(maps.Keys(n.opts.Resources)),
	}
	exec := executor.New(executor.Config{
		Node: holder.Node, Run: holder.Run, Concurrency: n.opts.Concurrency, Types: n.opts.Types, Lease: state,
		Memory: n.opts.JobMemory, Resources: n.opts.Resources, Permits: n.opts.Permits,
		Log: n.opts.Log, Blobs: n.opts.Blobs, Effects: n.opts.Effects, Backlog: n.opts.Backlog, Logger: n.opts.Logger,
		FollowUps: n.opts.FollowUps,
	})
	var parts sync.WaitGroup
	parts.Go(func() { end(n.keepLease(ctx, state, holder, exec)) })
	if holder.Has(lease.Orchestrator) {
		parts.Go(func() { end(n.lead(ctx, state, holder.Run)) })
	}
	parts.Go(func() { end(n.watchProcessors(ctx, state, exec)) })
	drained := make(chan struct{})
	parts.Go(func() {
		defer close(drained)
		if holder.Has(lease.Executor) {
			if err := exec.Work(ctx); err != nil {
				end(err)
			}
		}
	})

	select {
	case <-stop.Done():
		n.drain(state, exec, drained)
		state.interrupt(attempt.ErrStopping)
	case <-ctx.Done():
		state.interrupt(attempt.ErrLeaseLost)
	}
	failure := context.Cause(ctx)
	end(nil)
	n.current.Store(nil)
	if errors.Is(failure, ErrStillAtWork) || !processorsReturn(state, exec) {
		if failure != nil && !errors.Is(failure, ErrStillAtWork) {
			n.opts.Logger.Error("the node's run is over", "error", failure)
		}
		defer parts.Wait()
		if n.opts.Exit != nil {
			n.opts.Exit(ErrStillAtWork)
		}
		return ErrStillAtWork // the lease is left to run out
	}
	parts.Wait()
	exec.Wait()
	if errors.Is(failure, errFoundDead) {
		n.clearJobs(stop, holder.Run, exec.Unsettled())
	} else {
		n.release(stop, holder.Run)
	}
	return failure
}

// drain keeps the lease while running jobs finish, and interrupts those that outlast the grace.
func (n *Node) drain(state *leaseState, exec *executor.Executor, drained <-chan struct{}) {
	state.leave()
	exec.Drain()
	select {
	case <-drained:
		return
	case <-time.After(n.opts.ShutdownGrace):
	}
	n.opts.Logger.Warn("interrupting the jobs that outlast the shutdown's grace", "grace", n.opts.ShutdownGrace)
	state.interrupt(attempt.ErrStopping)
	select {
	case <-drained:
	case <-time.After(recordGrace):
		n.opts.Logger.Warn("stopping without having recorded every job's outcome; the next owners will settle them")
	}
}

func (n *Node) release(ctx context.Context, run string) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), n.opts.Lease)
	defer cancel()
	if err := n.opts.Leases.Release(ctx, run); err != nil {
		n.opts.Logger.Warn("the lease is left to run out", "error", err)
	}
}

func newRun() string {
	var id [8]byte
	_, _ = rand.Read(id[:]) // never fails
	return hex.EncodeToString(id[:])
}

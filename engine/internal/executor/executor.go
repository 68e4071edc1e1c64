// Package executor is the thin loop that gives a plan its log, clock and processors.
package executor

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/engine/internal/runner"
	"github.com/jobledger/jobledger/engine/internal/taskpool"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/processors"
)

// A few appends are in flight at once, so that the plan and the database work at the same time.
const (
	maxAppends = 2
	// AppendEntries is the most commits in one append.
	AppendEntries = 500
)

// Backlog returns the unfinished jobs of some slots, in the order of their
// positions, as they stood at one position of the log. A job that is Plain is valid only during the call.
// If deferQueue is not nil, blocked queues may be named to that first and left out.
type Backlog interface {
	Backlog(ctx context.Context, slots []domain.Slot, deferQueue func(queue string), each func(*domain.Job)) (asOf domain.Position, err error)
}

// Lease is the executor's right to work.
type Lease interface {
	// Held returns a context that ends, with the cause, when attempts have to stop. While
	// the lease is not held it returns false, and a channel that closes when that may have changed.
	Held() (ctx context.Context, held bool, changed <-chan struct{})
	// Now is the time by the database's clock.
	Now() time.Time
}

// Config is what an executor needs.
type Config struct {
	Node, Run   string
	Concurrency int
	Memory      int64                      // for the decoded payloads of running jobs, in bytes
	Types       map[string]processors.Type // those that it can run, with their defaults filled in
	Resources   map[string]domain.Limit
	Permits     permit.Store
	Log         ledger.Log
	Blobs       ledger.Blobs
	Effects     attempt.Effects
	Backlog     Backlog
	Lease       Lease
	Logger      *slog.Logger
	FollowUps   intake.FollowUpChecker
}

// Executor runs the jobs of the slots that one run owns.
type Executor struct {
	Config
	runner     atomic.Pointer[runner.Runner]
	running    atomic.Int64
	inbox      inbox
	drain      context.Context // ends when the executor is told to drain
	startDrain context.CancelFunc

	reportMu     sync.Mutex
	report       plan.Report
	backlogError string
	writtenOff   atomic.Int64 // processors that were given up, and whose jobs are on record as FAILED

	// These belong to the loop.
	plan       *plan.Plan
	outbox     []ledger.Entry // at most one per queue
	appends    int
	batches    chan ledger.Batch
	unfollow   func()
	background sync.WaitGroup
	senders    *taskpool.Pool
	failures   loadFailures
	abandoned  []*plan.Attempt // until their endings are on record
}

// New returns an executor that has yet to Work.
func New(config Config) *Executor {
	e := &Executor{Config: config, inbox: inbox{wake: make(chan struct{}, 1)}, unfollow: func() {}}
	e.drain, e.startDrain = context.WithCancel(context.Background())
	return e
}

// Drain makes Work start nothing more, and return nil once its attempts' endings are durable.
func (e *Executor) Drain() {
	e.startDrain()
	e.inbox.post(func() error {
		e.plan.Drain()
		return nil
	})
}

// Work runs the loop until it is drained, fails, or ctx ends.
func (e *Executor) Work(ctx context.Context) error {
	ctx, cancel := context.WithCancel(ctx)
	run := runner.New(ctx, runner.Config{
		Run: e.Run, Types: e.Types, Log: e.Log, Blobs: e.Blobs, Effects: e.Effects, Now: e.Lease.Now, Logger: e.Logger,
		FollowUps: e.FollowUps,
		Behind:    func(stream string, n int) []domain.Position { return e.plan.Behind(stream, n) },
		Ended: func(a *plan.Attempt, ending domain.Ending) {
			e.inbox.post(func() error {
				e.plan.Ended(a, ending, e.Lease.Now())
				if ending.Abandoned {
					e.abandoned = append(e.abandoned, a)
				}
				return nil
			})
		},
	})
	e.runner.Store(run)
	e.senders = taskpool.New(ctx)
	defer e.background.Wait()
	defer cancel()
	// With no attempt to see through, a drain need not wait for a database that is away.
	idle, leave := context.WithCancel(ctx)
	defer leave()
	defer context.AfterFunc(e.drain, leave)()
	err := e.begin(idle)
	if err == nil {
		err = e.loop(ctx, idle, run)
	}
	if errors.Is(err, context.Canceled) && e.drain.Err() != nil {
		return nil
	}
	return err
}

func (e *Executor) loop(ctx, idle context.Context, run *runner.Runner) error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		if err := e.inbox.deliver(); err != nil {
			return err
		}
		if e.drain.Err() != nil && e.plan.Idle() {
			e.publish()
			return nil
		}
		attempts, held, leaseChanged := e.Lease.Held()
		if held {
			timer.Stop()
			if wakeAt := e.step(ctx, attempts, run); !wakeAt.IsZero() {
				timer.Reset(wakeAt.Sub(e.Lease.Now()))
			}
			if slots, wanted := e.plan.Wants(); wanted {
				reading := ctx
				if e.plan.Idle() {
					reading = idle
				}
				if err := e.load(ctx, reading, slots); err != nil {
					return err
				}
			}
		} else {
			e.failures = loadFailures{} // the database is away, which says nothing about the backlog
			e.publish()
		}
		select {
		case batch := <-e.batches:
			if err := e.plan.Follow(batch); err != nil {
				return err
			}
		case <-e.inbox.wake:
			if err := e.gatherNews(ctx, run); err != nil {
				return err
			}
		case <-timer.C:
		case <-leaseChanged:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Wait returns once the attempts have ended. Their context must have ended, and Work returned.
func (e *Executor) Wait() {
	if r := e.runner.Load(); r != nil {
		r.Wait()
	}
}

func (e *Executor) begin(ctx context.Context) error {
	var cluster ledger.ClusterView
	if err := retry.Do(ctx, e.Logger, "read the cluster's state", func() error { return unlessRewound(cluster.Refresh(ctx, e.Log)) }); err != nil {
		return err
	}
	config := plan.Config{
		Node: e.Node, Run: e.Run, Concurrency: e.Concurrency, Memory: e.Memory,
		Policies: map[string]domain.Policy{}, Limits: map[string]domain.Limit{},
	}
	maps.Copy(config.Limits, e.Resources)
	for name, t := range e.Types {
		resources := slices.Compact(slices.Sorted(slices.Values(t.Resources)))
		if own := permit.TypeResource(name); t.Concurrency > 0 {
			resources, config.Limits[own] = append(resources, own), domain.Limit{Concurrency: t.Concurrency}
		}
		config.Policies[name] = domain.Policy{
			Attempts: t.Attempts, Backoff: t.Backoff, MaxBackoff: t.MaxBackoff, Timeout: t.Timeout,
			BlacklistAbove: t.BlacklistAbove, Resources: resources, NodeConcurrency: t.NodeConcurrency, Agent: t.Agent,
			Expansion: expansionOf(t),
		}
	}
	e.plan = plan.New(config, cluster)
	return nil
}

// expansionOf reckons with a type's Then too, which may decode a payload that the processor only passes on.
func expansionOf(t processors.Type) int {
	expander, says := t.Processor.(processors.Expander)
	switch {
	case !says:
		return processors.DefaultExpansion
	case t.Then != nil:
		return max(expander.Expansion(), processors.DefaultExpansion)
	}
	return expander.Expansion()
}

package engine

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/engine/internal/executor"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
)

// renewalsPerLease is how often a lease is renewed within its length.
const renewalsPerLease = 6

// leaseState is what a run knows about its lease. It judges by the process's
// monotonic clock, and tells the time by the database's.
type leaseState struct {
	run    context.Context
	length time.Duration
	clock  atomic.Pointer[reading]
	urgent chan struct{} // asks for a renewal now

	mu        sync.Mutex
	held      context.Context // ends when work under this lease has to stop
	lapse     context.CancelCauseFunc
	until     time.Time
	deadline  time.Time // by which work that can be ended by force is over
	timer     *time.Timer
	view      lease.View
	changed   chan struct{}
	reachable bool
	leaving   bool
	impaired  bool // the executor cannot read its backlog
	final     bool // work was interrupted for good
}

// reading is the database's time at one moment of the monotonic clock.
type reading struct{ database, local time.Time }

func newLeaseState(run context.Context, length time.Duration) *leaseState {
	t := &leaseState{length: length, changed: make(chan struct{}), urgent: make(chan struct{}, 1)}
	t.run = attempt.WithLease(context.WithoutCancel(run), t)
	t.held, t.lapse = context.WithCancelCause(t.run)
	t.lapse(attempt.ErrLeaseLost)
	t.clock.Store(&reading{time.Now(), time.Now()})
	return t
}

// Now is never ahead of the database's clock, so nothing is retried early.
func (t *leaseState) Now() time.Time {
	r := t.clock.Load()
	return r.database.Add(time.Since(r.local))
}

func (t *leaseState) Held() (context.Context, bool, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.held, time.Now().Before(t.until), t.changed
}

func (t *leaseState) Deadline() (time.Time, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.deadline, t.changed
}

// leading returns the latest view, and a context that ends with the lease.
func (t *leaseState) leading() (lease.View, context.Context, <-chan struct{}) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.view, t.held, t.changed
}

func (t *leaseState) ready() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.reachable && !t.leaving && !t.impaired && time.Now().Before(t.until)
}

// renewed takes the answer to a renewal that was sent at a time.
func (t *leaseState) renewed(view lease.View, sent time.Time, impaired bool) {
	t.clock.Store(&reading{view.Now, time.Now()})
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.timer != nil {
		t.timer.Stop()
	}
	if !time.Now().Before(t.until) {
		t.lapse(attempt.ErrLeaseLost)
	}
	if t.held.Err() != nil && !t.final {
		t.held, t.lapse = context.WithCancelCause(t.run)
	}
	// A tenth is kept back, so that jobs are told to stop before anyone can take over.
	t.view, t.reachable, t.until = view, true, sent.Add(t.length*9/10)
	t.deadline = sent.Add(t.length * 19 / 20)
	t.impaired = impaired
	lapse := t.lapse
	t.timer = time.AfterFunc(time.Until(t.until), func() { lapse(attempt.ErrLeaseLost) })
	close(t.changed)
	t.changed = make(chan struct{})
}

func (t *leaseState) failed() (first bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	first, t.reachable = t.reachable, false
	return first
}

func (t *leaseState) leave() {
	t.mu.Lock()
	t.leaving = true
	t.mu.Unlock()
	select {
	case t.urgent <- struct{}{}:
	default:
	}
}

func (t *leaseState) isLeaving() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.leaving
}

// interrupt ends the work under this lease for good. The lease itself goes on.
func (t *leaseState) interrupt(cause error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.final = true
	t.lapse(cause)
}

// keepLease renews the lease until ctx ends or the run is found dead.
func (n *Node) keepLease(ctx context.Context, t *leaseState, holder lease.Holder, exec *executor.Executor) error {
	for first := true; ; {
		holder.Leaving = t.isLeaving()
		holder.Running, holder.Progress = exec.Load()
		holder.Workload = exec.Workload()
		sent, pause := time.Now(), t.length/renewalsPerLease
		try, cancel := context.WithTimeout(ctx, t.length*2/3)
		view, err := n.opts.Leases.Renew(try, holder, t.length, first)
		cancel()
		switch {
		case ctx.Err() != nil:
		case errors.Is(err, ledger.ErrForked): // a node that follows nothing would not end otherwise
			return err
		case err != nil:
			if pause /= 4; t.failed() {
				n.opts.Logger.Warn("cannot renew the lease; trying again", "error", err)
			}
		case !view.Alive(holder.Run):
			return errFoundDead
		default:
			first = false
			t.renewed(view, sent, holder.Workload.BacklogError != "")
		}
		select {
		case <-time.After(pause - time.Since(sent)):
		case <-t.urgent:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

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
	state := &leaseState{length: length, changed: make(chan struct{}), urgent: make(chan struct{}, 1)}
	state.run = attempt.WithLease(context.WithoutCancel(run), state)
	state.held, state.lapse = context.WithCancelCause(state.run)
	state.lapse(attempt.ErrLeaseLost)
	state.clock.Store(&reading{time.Now(), time.Now()})
	return state
}

// Now is never ahead of the database's clock, so nothing is retried early.
func (state *leaseState) Now() time.Time {
	r := state.clock.Load()
	return r.database.Add(time.Since(r.local))
}

func (state *leaseState) Held() (context.Context, bool, <-chan struct{}) {
	state.mu.Lock()
	defer state.mu.Unlock()
	return state.held, time.Now().Before(state.until), state.changed
}

func (state *leaseState) Deadline() (time.Time, <-chan struct{}) {
	state.mu.Lock()
	defer state.mu.Unlock()
	return state.deadline, state.changed
}

// leading returns the latest view, and a context that ends with the lease.
func (state *leaseState) leading() (lease.View, context.Context, <-chan struct{}) {
	state.mu.Lock()
	defer state.mu.Unlock()
	return state.view, state.held, state.changed
}

func (state *leaseState) ready() bool {
	state.mu.Lock()
	defer state.mu.Unlock()
	return state.reachable && !state.leaving && !state.impaired && time.Now().Before(state.until)
}

// renewed takes the answer to a renewal that was sent at a time.
func (state *leaseState) renewed(view lease.View, sent time.Time, impaired bool) {
	state.clock.Store(&reading{view.Now, time.Now()})
	state.mu.Lock()
	defer state.mu.Unlock()
	if state.timer != nil {
		state.timer.Stop()
	}
	if !time.Now().Before(state.until) {
		state.lapse(attempt.ErrLeaseLost)
	}
	if state.held.Err() != nil && !state.final {
		state.held, state.lapse = context.WithCancelCause(state.run)
	}
	// A tenth is kept back, so that jobs are told to stop before anyone can take over.
	state.view, state.reachable, state.until = view, true, sent.Add(state.length*9/10)
	state.deadline = sent.Add(state.length * 19 / 20)
	state.impaired = impaired
	lapse := state.lapse
	state.timer = time.AfterFunc(time.Until(state.until), func() { lapse(attempt.ErrLeaseLost) })
	close(state.changed)
	state.changed = make(chan struct{})
}

// failed notes that a renewal has failed, and reports whether the one before it had not.
func (state *leaseState) failed() (first bool) {
	state.mu.Lock()
	defer state.mu.Unlock()
	first, state.reachable = state.reachable, false
	return first
}

func (state *leaseState) leave() {
	state.mu.Lock()
	state.leaving = true
	state.mu.Unlock()
	select {
	case state.urgent <- struct{}{}:
	default:
	}
}

func (state *leaseState) isLeaving() bool {
	state.mu.Lock()
	defer state.mu.Unlock()
	return state.leaving
}

// interrupt ends the work under this lease for good. The lease itself goes on.
func (state *leaseState) interrupt(cause error) {
	state.mu.Lock()
	defer state.mu.Unlock()
	state.final = true
	state.lapse(cause)
}

// keepLease renews the lease until ctx ends or the run is found dead.
func (n *Node) keepLease(ctx context.Context, state *leaseState, holder lease.Holder, exec *executor.Executor) error {
	for first := true; ; {
		holder.Leaving = state.isLeaving()
		holder.Running, holder.Progress = exec.Load()
		holder.Workload = exec.Workload()
		sent, pause := time.Now(), state.length/renewalsPerLease
		try, cancel := context.WithTimeout(ctx, state.length*2/3)
		view, err := n.opts.Leases.Renew(try, holder, state.length, first)
		cancel()
		switch {
		case ctx.Err() != nil:
		case errors.Is(err, ledger.ErrForked): // a node that follows nothing would not end otherwise
			return err
		case err != nil:
			pause /= 4
			firstFailure := state.failed()
			if firstFailure {
				n.opts.Logger.Warn("cannot renew the lease; trying again", "error", err)
			}
		case !view.Alive(holder.Run):
			return errFoundDead
		default:
			first = false
			state.renewed(view, sent, holder.Workload.BacklogError != "")
		}
		select {
		case <-time.After(pause - time.Since(sent)):
		case <-state.urgent:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

package engine

import (
	"context"
	"errors"
	"time"

	"github.com/jobledger/jobledger/engine/internal/executor"
	"github.com/jobledger/jobledger/internal/retry"
)

// How long processors may go on after their contexts have ended, when their queues are about to move.
const (
	// lapseGrace is for a node that stops, or does not know whether it has lost its lease. It is
	// shorter than the time after which a processor is given up and its job FAILED.
	lapseGrace = 4 * time.Second
	// deadGrace is for a run that is over.
	deadGrace = time.Second
)

// ErrStillAtWork says that a processor has not returned although the node is losing the job's queue.
// Nothing but the end of the process can stop it.
var ErrStillAtWork = errors.New("a processor ignores its context and is still at work, while its queue moves to another node. " +
	"The process must end, so that two jobs of the queue do not run at once")

// watchProcessors returns ErrStillAtWork if a processor outlasts the lease, and otherwise runs until ctx ends.
func (n *Node) watchProcessors(ctx context.Context, state *leaseState, exec *executor.Executor) error {
	var lapsedAt time.Time
	for {
		attempts, held, _ := state.Held()
		if attempts.Err() == nil {
			lapsedAt = time.Time{}
			select {
			case <-attempts.Done():
				continue
			case <-ctx.Done():
				return ctx.Err()
			}
		}
		if lapsedAt.IsZero() {
			lapsedAt = time.Now()
		}
		// A node that stops and still has its lease can record the job as FAILED, which holds the queue.
		// But if it may end its process, the job runs again elsewhere, and needs no operator.
		if time.Since(lapsedAt) >= lapseGrace && exec.AtWork() && (!held || n.opts.Exit != nil) {
			return ErrStillAtWork
		}
		if err := retry.Sleep(ctx, 50*time.Millisecond); err != nil {
			return err
		}
	}
}

// processorsReturn waits for the processors of a run that is over, and reports whether all have returned.
func processorsReturn(state *leaseState, exec *executor.Executor) bool {
	deadline, _ := state.Deadline()
	limit := time.Now().Add(max(deadGrace, time.Until(deadline)))
	for exec.AtWork() && time.Now().Before(limit) {
		time.Sleep(5 * time.Millisecond)
	}
	return !exec.AtWork()
}

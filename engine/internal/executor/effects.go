package executor

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/engine/internal/runner"
	"github.com/jobledger/jobledger/internal/cluster/permit"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// gatherNews lets the attempts that are about to end share the next step. The workers that are free by now do not wait for that.
func (e *Executor) gatherNews(ctx context.Context, run *runner.Runner) error {
	if e.plan.Running() <= 1 {
		return nil
	}
	if err := e.inbox.deliver(); err != nil {
		return err
	}
	if attempts, held, _ := e.Lease.Held(); held {
		e.carryOut(ctx, attempts, run, e.plan.Flush(e.Lease.Now()))
	}
	runtime.Gosched()
	return nil
}

func (e *Executor) step(ctx, attempts context.Context, run *runner.Runner) (wakeAt time.Time) {
	// While no append could be sent, news is left to gather, and is then decided on together.
	var effects plan.Effects
	if e.appends < maxAppends && len(e.outbox) == 0 {
		effects = e.plan.Step(e.Lease.Now())
	} else {
		effects = e.plan.Flush(e.Lease.Now())
	}
	e.carryOut(ctx, attempts, run, effects)
	e.publish()
	return effects.WakeAt
}

func (e *Executor) carryOut(ctx, attempts context.Context, run *runner.Runner, effects plan.Effects) {
	if len(e.outbox) == 0 {
		e.outbox = effects.Append
	} else {
		e.outbox = append(e.outbox, effects.Append...)
	}
	for e.appends < maxAppends && len(e.outbox) > 0 {
		n := min(len(e.outbox), AppendEntries)
		e.send(ctx, e.outbox[:n:n])
		e.outbox = e.outbox[n:]
	}
	if effects.Claim != nil {
		e.claim(ctx, effects.Claim)
	}
	run.Discard(effects.Discard)
	run.Start(attempts, effects.Start)
	run.Cancel(effects.Cancel)
	run.Prepare(effects.Prepare)
	run.Fence(effects.Fence)
}

func (e *Executor) send(ctx context.Context, entries []ledger.Entry) {
	e.appends++
	e.background.Add(1)
	e.senders.Add(func() {
		defer e.background.Done()
		receipts, err := e.Log.Append(ctx, entries)
		e.inbox.post(func() error {
			e.appends--
			if errors.Is(err, ledger.ErrRejected) {
				e.isolate(ctx, entries, err)
				return nil
			}
			if err != nil {
				return fmt.Errorf("record the jobs' transitions: %w", err)
			}
			e.plan.Appended(entries, receipts)
			return nil
		})
	})
}

func (e *Executor) claim(ctx context.Context, demand *permit.Demand) {
	e.background.Go(func() {
		grant, err := retry.Forever(ctx, e.Logger, "claim permits", func() (permit.Grant, error) { return permit.Exchange(ctx, e.Permits, *demand) })
		e.inbox.post(func() error {
			if err == nil {
				e.plan.Granted(demand, grant, e.Lease.Now())
			}
			return err
		})
	})
}

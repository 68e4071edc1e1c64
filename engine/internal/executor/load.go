package executor

import (
	"context"
	"errors"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// load takes slots over: it reads their unfinished jobs, not their history, and gives
// the position after which to follow the log.
func (e *Executor) load(ctx context.Context, slots []domain.Slot) (domain.Position, error) {
	e.unfollow()
	began, jobs := time.Now(), 0
	var aside func(string)
	if e.plan.MaySetAside() {
		aside = e.plan.SetAside
	}
	after, err := retry.Forever(ctx, e.Logger, "read the backlog", func() (domain.Position, error) {
		e.plan.Reset(slots)
		jobs = 0
		var asOf domain.Position
		if len(slots) > 0 {
			var err error
			if asOf, err = e.Backlog.Backlog(ctx, slots, aside, func(job *domain.Job) { jobs++; e.plan.Add(job) }); err != nil {
				return 0, err
			}
		}
		head, err := e.Log.Head(ctx)
		if err != nil {
			return 0, unlessRewound(err)
		}
		if len(slots) == 0 {
			asOf = head
		}
		return e.plan.Loaded(asOf, head), nil
	})
	if err == nil && len(slots) > 0 {
		e.Logger.Info("took over slots", "slots", len(slots), "jobs", jobs, "took", time.Since(began).Round(time.Millisecond))
	}
	return after, err
}

// follow hands batches to the loop one at a time, so a slow loop slows the reading.
func (e *Executor) follow(ctx context.Context, from ledger.Cursor) {
	ctx, e.unfollow = context.WithCancel(ctx)
	batches := make(chan ledger.Batch)
	e.batches = batches
	e.errands.Go(func() {
		err := e.Log.Follow(ctx, from, func(batch ledger.Batch) error {
			select {
			case batches <- batch:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
		if ctx.Err() == nil {
			e.inbox.post(func() error { return err })
		}
	})
}

func unlessRewound(err error) error {
	if errors.Is(err, ledger.ErrRewound) {
		return retry.Stop(err)
	}
	return err
}

package executor

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	// unreadableAfter is how long loads fail, while the lease is renewed, before the executor gives up its slots.
	unreadableAfter = 3 * time.Second
	// loadSilence is how long a load may bring no job. It doubles each time, in case the load is only slow.
	loadSilence  = 30 * time.Second
	maxLoadPause = time.Second
)

var errSilent = errors.New("no answer came")

// loadFailures is the loads that have failed in a row.
type loadFailures struct {
	since    time.Time // when the first began
	silences int
	reported string // the latest error, once they have lasted too long
}

// load takes slots over: it reads their unfinished jobs, not their history, and then follows
// the log until ctx ends. If it cannot read them, the plan asks again after a pause.
func (e *Executor) load(ctx, reading context.Context, slots []domain.Slot) error {
	e.unfollow()
	began := time.Now()
	after, jobs, err := e.read(reading, slots)
	switch {
	case err == nil:
		e.failures = loadFailures{}
		if len(slots) > 0 {
			e.Logger.Info("took over slots", "slots", len(slots), "jobs", jobs, "took", time.Since(began).Round(time.Millisecond))
		}
		e.follow(ctx, ledger.Cursor{After: after, Slots: slots})
	case reading.Err() != nil || errors.Is(err, ledger.ErrRewound):
		return err
	default:
		pause := e.noteFailure(began, err)
		e.follow(ctx, e.plan.LoadFailed(e.Lease.Now().Add(pause)))
	}
	e.publish()
	e.inbox.post(func() error { return nil }) // the next step, even if the log has no news
	return nil
}

func (e *Executor) read(ctx context.Context, slots []domain.Slot) (after domain.Position, jobs int64, err error) {
	var deferQueue func(string)
	if e.plan.MayDefer() {
		deferQueue = e.plan.Defer
	}
	e.plan.Reset(slots)
	var count atomic.Int64
	ctx, stop := untilSilent(ctx, &count, loadSilence<<min(e.failures.silences, 5))
	defer stop()

	var asOf, head domain.Position
	if len(slots) > 0 {
		asOf, err = e.Backlog.Backlog(ctx, slots, deferQueue, func(job *domain.Job) {
			count.Add(1)
			e.plan.Add(job)
		})
	}
	if err == nil {
		head, err = e.Log.Head(ctx)
	}
	if cause := context.Cause(ctx); err != nil && errors.Is(cause, errSilent) {
		e.failures.silences++
		err = cause
	}
	if err != nil {
		return 0, 0, err
	}
	if len(slots) == 0 {
		asOf = head
	}
	return e.plan.Loaded(asOf, head), count.Load(), nil
}

// untilSilent returns a context that ends when a count has stood still for a time.
func untilSilent(parent context.Context, count *atomic.Int64, limit time.Duration) (_ context.Context, stop func()) {
	ctx, cancel := context.WithCancelCause(parent)
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		for seen := int64(0); retry.Sleep(ctx, limit) == nil; seen = count.Load() {
			if count.Load() == seen {
				cancel(fmt.Errorf("%w for %v", errSilent, limit))
			}
		}
	}()
	return ctx, func() {
		cancel(nil)
		<-stopped
	}
}

// noteFailure returns how long to wait before the next load.
func (e *Executor) noteFailure(began time.Time, err error) time.Duration {
	f := &e.failures
	if f.since.IsZero() {
		f.since = began
		e.Logger.Warn("cannot read the backlog; trying again", "error", err)
	}
	lasted := time.Since(f.since)
	if _, held, _ := e.Lease.Held(); held && lasted >= unreadableAfter {
		if f.reported == "" {
			e.Logger.Error("cannot read the backlog. Until it can, this node is not ready and leaves its slots to others", "error", err)
		}
		f.reported = domain.CleanText(err.Error())
	}
	return min(max(lasted/2, 10*time.Millisecond), maxLoadPause)
}

// follow hands batches to the loop one at a time, so a slow loop slows the reading.
func (e *Executor) follow(ctx context.Context, from ledger.Cursor) {
	ctx, e.unfollow = context.WithCancel(ctx)
	batches := make(chan ledger.Batch)
	e.batches = batches
	e.background.Go(func() {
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

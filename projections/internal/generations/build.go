package generations

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/pg"
	"github.com/jobledger/jobledger/internal/retry"
)

// build takes a generation that is not yet live one stage further: to the log's end, and then to completion or the swap.
func (f *follower) build(ctx context.Context) error {
	err := f.catchUp(ctx)
	switch {
	case f.bulk && (err == nil || errors.Is(err, ErrNotBulkLoadable)):
		return f.complete(ctx)
	case err != nil:
		return err
	}
	if err = f.swap(ctx); pg.HasCode(err, pg.LockNotAvailable, pg.Deadlock) {
		f.logger.Info("the rebuild waits for queries on its views to end")
		err = retry.Sleep(ctx, swapPause)
	}
	return err
}

// catchUp applies the log up to its present end. It reads and decodes up to two batches ahead of the one it writes.
func (f *follower) catchUp(ctx context.Context) error {
	batches := make(chan decoded, 1)
	reading, stop := context.WithCancel(ctx)
	var reader errgroup.Group
	from, merges := ledger.Cursor{After: f.position}, f.bulk
	reader.Go(func() error {
		defer close(batches)
		var next decoded
		return f.log.Follow(reading, from, func(batch ledger.Batch) error {
			next.add(batch)
			if merges && next.takesMore() {
				return nil
			}
			select {
			case batches <- next:
				next = decoded{commits: make([]domain.Commit, 0, len(next.commits))}
				return nil
			case <-reading.Done():
				return reading.Err()
			}
		})
	})
	defer func() {
		stop()
		_ = reader.Wait() // unless it is the result, its error is only that it was stopped
	}()
	for batch := range batches {
		if err := f.receive(ctx, batch); err != nil || batch.caughtUp {
			return err
		}
	}
	return reader.Wait()
}

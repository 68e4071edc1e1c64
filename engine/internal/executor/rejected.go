package executor

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

// rejectedPause is how long a queue waits after the database has rejected its commit.
const rejectedPause = 2 * time.Second

// isolate handles an append that the database rejected for what it holds. It halves the entries until
// one is left, so that only that one's queue waits. The plan then takes it as a lost condition, and decides again.
func (e *Executor) isolate(ctx context.Context, entries []ledger.Entry, rejection error) {
	if half := len(entries) / 2; half > 0 {
		e.send(ctx, entries[:half])
		e.send(ctx, entries[half:])
		return
	}
	e.Logger.Error("a queue cannot move; trying again", "stream", entries[0].Stream, "error", rejection)
	e.background.Go(func() {
		if retry.Sleep(ctx, rejectedPause) != nil {
			return
		}
		e.inbox.post(func() error {
			e.plan.Appended(entries, []ledger.Receipt{{Conflict: true}})
			return nil
		})
	})
}

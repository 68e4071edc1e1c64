package postgres

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/jobledger/jobledger/internal/ledger"
)

const (
	// giveWayFor is how long, from the start of a catchUp, paced followers wait for its end.
	giveWayFor = 500 * time.Millisecond
	// startingTakes is about how long an executor needs, once it has read its last batch, to start the jobs in it.
	startingTakes = 75 * time.Millisecond
	// bulkCommits in one batch, with more to come, begin a catchUp.
	bulkCommits = 1000
)

// catchUp is a time in which a follower of some slots, which is an executor, is more than a batch behind. An urgent
// job that has come meanwhile cannot start before its end. The read models, the sealer and the leader's duties have the
// same commits to read, and would take half of a small machine for that, so they wait.
type catchUp struct {
	over context.Context
	end  context.CancelFunc
}

// catchUps holds the latest catchUp of this process.
type catchUps struct{ latest atomic.Pointer[catchUp] }

// begin starts a catchUp, which ends by itself after a time or with ctx.
func (c *catchUps) begin(ctx context.Context) *catchUp {
	started := new(catchUp)
	started.over, started.end = context.WithTimeout(ctx, giveWayFor)
	c.latest.Store(started)
	return started
}

// wait returns once the catchUp that is under way, if any, has ended, or ctx has.
func (c *catchUps) wait(ctx context.Context) {
	if latest := c.latest.Load(); latest != nil {
		select {
		case <-latest.over.Done():
		case <-ctx.Done():
		}
	}
}

// noteProgress begins or ends the catchUp of a follower of some slots. One that stays behind gets no second.
func (f *follower) noteProgress(ctx context.Context, batch ledger.Batch) {
	switch {
	case f.slots == nil:
	case !batch.CaughtUp && f.catchUp == nil && len(batch.Commits) >= bulkCommits:
		f.catchUp = f.log.tail.catchUps.begin(ctx)
	case batch.CaughtUp && f.catchUp != nil:
		time.AfterFunc(startingTakes, f.catchUp.end)
		f.catchUp = nil
	}
}

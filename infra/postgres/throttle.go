package postgres

import (
	"maps"
	"time"

	"github.com/jobledger/jobledger/internal/ledger"
)

// A queue of quick jobs runs one job per batch, so a crowd that fills it as fast as it can
// would slow the very executor that it waits for. While that executor's commits follow
// each other closely, the crowd goes a few at a time, together with those.
const (
	throttledCalls = 4 // calls per stream and batch
	executorWindow = 3 * time.Millisecond
	fewExecutors   = 8 // with more in a batch, the batches are large anyway
)

// throttle decides which submissions give way to an executor.
type throttle struct {
	expected map[string]time.Time // until when a stream's next conditional commit is waited for
	sizes    map[string]int
}

// note takes a batch that has been written.
func (c *throttle) note(b *batch, now time.Time) {
	maps.DeleteFunc(c.expected, func(_ string, until time.Time) bool { return !until.After(now) })
	if len(b.streams) > fewExecutors {
		return
	}
	if c.expected == nil {
		c.expected, c.sizes = map[string]time.Time{}, map[string]int{}
	}
	for stream := range b.streams {
		c.expected[stream] = now.Add(executorWindow)
	}
}

func (c *throttle) applies(waiting *call, now time.Time) bool {
	return waiting.submitsTo != "" && c.expected[waiting.submitsTo].After(now)
}

// holdUntil returns the time until which no batch need be sent for these calls: zero if one is due, or if there are none.
func (c *throttle) holdUntil(waiting []*call, now time.Time) (until time.Time) {
	clear(c.sizes)
	for _, w := range waiting {
		if !c.applies(w, now) {
			return time.Time{}
		}
		c.sizes[w.submitsTo]++
	}
	for stream, size := range c.sizes {
		if size <= throttledCalls {
			return time.Time{}
		}
		until = earlier(until, c.expected[stream])
	}
	return until
}

// gather takes the next batch from the waiting calls, and returns those that are left.
func (c *throttle) gather(waiting []*call, now time.Time) (_ *batch, left []*call) {
	clear(c.sizes)
	b, full, left := new(batch), false, waiting[:0]
	for _, w := range waiting {
		stays := full
		if !full && c.applies(w, now) {
			c.sizes[w.submitsTo]++
			stays = c.sizes[w.submitsTo] > throttledCalls
		}
		if !stays {
			full = !b.add(w)
		}
		if stays || full {
			left = append(left, w)
		}
	}
	clear(waiting[len(left):])
	return b, left
}

// soleSubmissionStream names the one stream that entries only submit to, if there is one.
func soleSubmissionStream(entries []ledger.Entry) string {
	for i := range entries {
		if entries[i].Kind != ledger.Submission || entries[i].Stream != entries[0].Stream {
			return ""
		}
	}
	return entries[0].Stream
}

package postgres

import (
	"maps"
	"time"

	"github.com/jobledger/jobledger/internal/ledger"
)

// A queue of quick jobs runs one job per batch. If producers flood that queue, batches grow large and slow, and
// so does its executor. So while the executor commits in quick succession, a batch takes only a few
// submissions for that queue, and waits briefly for the executor's next commit. Other queues are not held back.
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

// note records which streams' executors have just committed in a batch.
func (t *throttle) note(b *batch, now time.Time) {
	maps.DeleteFunc(t.expected, func(_ string, until time.Time) bool { return !until.After(now) })
	if len(b.streams) > fewExecutors {
		return
	}
	if t.expected == nil {
		t.expected, t.sizes = map[string]time.Time{}, map[string]int{}
	}
	for stream := range b.streams {
		t.expected[stream] = now.Add(executorWindow)
	}
}

func (t *throttle) applies(waiting *call, now time.Time) bool {
	return waiting.submitsTo != "" && t.expected[waiting.submitsTo].After(now)
}

// holdUntil returns the time until which no batch need be sent for these calls: zero if one is due, or if there are none.
func (t *throttle) holdUntil(waiting []*call, now time.Time) (until time.Time) {
	clear(t.sizes)
	for _, w := range waiting {
		if !t.applies(w, now) {
			return time.Time{}
		}
		t.sizes[w.submitsTo]++
	}
	for stream, size := range t.sizes {
		if size <= throttledCalls {
			return time.Time{}
		}
		until = earlier(until, t.expected[stream])
	}
	return until
}

// gather takes the next batch from the waiting calls, and returns those that are left.
func (t *throttle) gather(waiting []*call, now time.Time) (_ *batch, left []*call) {
	clear(t.sizes)
	b, full := new(batch), false
	left = waiting[:0]
	for _, w := range waiting {
		stays := full
		if !full && t.applies(w, now) {
			t.sizes[w.submitsTo]++
			stays = t.sizes[w.submitsTo] > throttledCalls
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

package postgres

import (
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// maxOwnStreams is how many streams an ownRun remembers before it starts afresh.
const maxOwnStreams = 1 << 15

// ownRun is the latest stretch of the log that one appender wrote by itself. That part of a
// condition can be checked from memory, and the database then has to search only behind it.
type ownRun struct {
	from, through domain.Position            // it is every commit above from, up to through
	guarded       map[string]domain.Position // each stream's latest commit in it that is no submission
}

// raise moves a condition's position forward over the commits that this run shows not to break it.
func (r *ownRun) raise(stream string, after domain.Position) domain.Position {
	if after < r.from || r.guarded[stream] > after {
		return after
	}
	return max(after, r.through)
}

// extend takes a batch that was written behind a head. Its refused rows count as written, which only leaves more to the database.
func (r *ownRun) extend(head domain.Position, b *batch, written []ledger.Loaded) {
	if r.guarded == nil {
		r.guarded = map[string]domain.Position{}
	}
	if head != r.through || len(r.guarded) > maxOwnStreams {
		r.from, r.through = head, head
		clear(r.guarded)
	}
	for i, row := range b.rows {
		if e := b.entry(row); e.Kind != ledger.Submission {
			r.guarded[e.Stream] = max(r.guarded[e.Stream], head+domain.Position(i+1))
		}
	}
	if n := len(written); n > 0 {
		r.through = written[n-1].Position
	}
}

package ledgertest

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

var followRules = []rule{
	{"the first batch comes even if it is empty", func(s *suite, log ledger.Log) {
		assert.Empty(s, s.follow(log, ledger.Cursor{}).next().Commits)
		s.write(log, Submission("a"))
		f := s.follow(log, ledger.Cursor{After: s.head(log)})
		for caughtUp := false; !caughtUp; {
			batch := f.next()
			assert.Empty(s, batch.Commits)
			caughtUp = batch.CaughtUp
		}
	}},
	{"a follower gets what lies after its position, and then the news", func(s *suite, log ledger.Log) {
		other, entries := s.open(), Submissions("a", 4)
		receipts := s.append(log, entries[:2]...)
		f := s.follow(log, ledger.Cursor{After: receipts[0].Position})
		assert.Equal(s, entryIDs(entries[1]), commitIDs(f.until(receipts[1].Position)))
		assert.Equal(s, entryIDs(entries[2]), commitIDs(f.until(s.write(other, entries[2]))))
		assert.Equal(s, entryIDs(entries[3]), commitIDs(f.until(s.write(log, entries[3]))))
	}},
	{"a follower may start between two commits", func(s *suite, log ledger.Log) {
		s.write(log, Submission("a"))
		entries := []ledger.Entry{Conditional("a", 0), Submission("a")}
		receipts := s.append(log, entries...)
		records, err := ledger.EncodeEvents(entries[0].Events)
		require.NoError(s, err)
		require.NoError(s, log.Drop(s.ctx, []ledger.Cut{{Stream: entries[0].Stream, Before: receipts[0].Position}}))
		for _, reader := range []ledger.Log{log, s.open()} {
			followed := s.follow(reader, ledger.Cursor{After: receipts[0].Position - 1}).until(receipts[1].Position)
			require.Equal(s, entryIDs(entries...), commitIDs(followed))
			assert.Equal(s, string(records), string(followed[0].Records))
			assert.Equal(s, entryIDs(entries...), commitIDs(s.follow(reader, ledger.Cursor{}).until(receipts[1].Position)), "after a drop")
		}
	}},
	{"slots narrow the log, and Through still reaches the head", func(s *suite, log ledger.Log) {
		require.NotEqual(s, domain.QueueSlot("a"), domain.QueueSlot("b"))
		mine, shared := Submission("a"), []ledger.Entry{Request(domain.ControlStream), Request(domain.UnitStream(uuid.New()))}
		cursor := ledger.Cursor{Slots: []domain.Slot{domain.QueueSlot("a")}}
		live := s.follow(log, cursor)
		for _, entry := range []ledger.Entry{Submission("b"), mine, shared[0], shared[1], Submission("b")} {
			s.write(log, entry)
		}
		other := s.open()
		for _, f := range []*follower{live, s.follow(other, cursor)} {
			assert.Equal(s, entryIDs(mine, shared[0], shared[1]), commitIDs(f.until(s.head(other))))
		}
		for _, none := range [][]domain.Slot{{}, {domain.EverySlot}} {
			assert.Equal(s, entryIDs(shared...), commitIDs(s.follow(other, ledger.Cursor{Slots: none}).until(s.head(log))))
		}
	}},
	{"followers reach the head after a refused entry", func(s *suite, log ledger.Log) {
		position := s.write(log, Conditional("a", 0))
		require.True(s, s.append(log, Conditional("a", 0))[0].Conflict)
		for _, reader := range []ledger.Log{log, s.open()} {
			assert.GreaterOrEqual(s, s.head(reader), position)
			assert.Len(s, s.follow(reader, ledger.Cursor{}).until(s.head(log)), 1)
		}
	}},
	{"under concurrent writers all followers see one order and miss nothing", func(s *suite, log ledger.Log) {
		const writers, each = 9, 30
		logs := []ledger.Log{log, s.open(), s.open()}
		live := []*follower{s.follow(logs[0], ledger.Cursor{}), s.follow(logs[1], ledger.Cursor{Pace: 20 * time.Millisecond})}
		race(writers, func(w int) {
			for i := range each {
				receipts, err := logs[w%3].Append(s.ctx, []ledger.Entry{Submission(fmt.Sprint(i % 4)), Submission(fmt.Sprint("own", w))})
				if !assert.NoError(s, err) {
					return
				}
				head, err := logs[(w+1)%3].Head(s.ctx)
				assert.NoError(s, err)
				assert.GreaterOrEqual(s, head, max(receipts[0].Position, receipts[1].Position))
			}
		})
		head := s.head(log)
		all := commitIDs(s.follow(s.open(), ledger.Cursor{}).until(head))
		require.Len(s, all, 2*writers*each)
		for _, f := range live {
			assert.Equal(s, all, commitIDs(f.until(head)))
		}
	}},
	{"batches are bounded in count and bytes", func(s *suite, log ledger.Log) {
		entries := Submissions("a", ledger.MaxBatchCommits+50)
		s.append(log, entries...)
		for range ledger.MaxBatchBytes/(400<<10) + 12 {
			large := Submission("a")
			large.Events[0].Reason = strings.Repeat("x", 400<<10)
			s.write(log, large)
			entries = append(entries, large)
		}
		for _, reader := range []ledger.Log{log, s.open()} {
			f, count := s.follow(reader, ledger.Cursor{}), 0
			for caughtUp := false; !caughtUp; {
				batch, size := f.next(), 0
				for _, c := range batch.Commits {
					size += len(c.Records)
				}
				assert.LessOrEqual(s, size, ledger.MaxBatchBytes+2*ledger.MaxRecordsBytes)
				count, caughtUp = count+len(batch.Commits), batch.CaughtUp
			}
			assert.Equal(s, len(entries), count, "CaughtUp came too early")
		}
	}},
	{"a pace spaces the batches of a follower that has caught up", func(s *suite, log ledger.Log) {
		const pace = 300 * time.Millisecond
		began, f := time.Now(), s.follow(log, ledger.Cursor{Pace: pace})
		for !f.next().CaughtUp {
			continue
		}
		f.until(s.write(log, Submission("a")))
		assert.GreaterOrEqual(s, time.Since(began), pace)
	}},
	{"Follow returns the error of its receiver", func(s *suite, log ledger.Log) {
		enough := errors.New("enough")
		assert.ErrorIs(s, log.Follow(s.ctx, ledger.Cursor{}, func(ledger.Batch) error { return enough }), enough)
	}},
	{"a cursor beyond the end means that the log was rewound", func(s *suite, log ledger.Log) {
		beyond := s.write(log, Submission("a")) + 1<<40
		assert.ErrorIs(s, log.Follow(s.ctx, ledger.Cursor{After: beyond}, func(ledger.Batch) error { return nil }), ledger.ErrRewound)
	}},
}

package ledgertest

import (
	"strconv"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/ledger"
)

func key(name, digest string) ledger.Key { return ledger.Key{Queue: "a", Name: name, Digest: digest} }

var keyRules = []rule{
	{"a held key makes a duplicate", func(s *suite, log ledger.Log) {
		first := Submission("a", key("k", "1"))
		position := s.write(log, first)
		fresh, elsewhere := Submission("a", key("other", "1")), Submission("b", ledger.Key{Queue: "b", Name: "k", Digest: "2"})
		receipts := s.append(s.open(), Submission("a", key("k", "1")), fresh, elsewhere)
		assert.Equal(s, first.Events[0].Job, receipts[0].DuplicateOf)
		assert.GreaterOrEqual(s, receipts[0].Position, position)
		assert.False(s, receipts[0].Conflict)
		assert.Equal(s, entryIDs(first, fresh), commitIDs(ReadQueue(s, log, "a")))
		assert.Equal(s, entryIDs(elsewhere), commitIDs(ReadQueue(s, log, "b")))
	}},
	{"any one of an entry's keys makes it a duplicate, which claims none", func(s *suite, log ledger.Log) {
		first := Submission("a", key("k", "1"), key("l", "1"))
		s.write(log, first)
		assert.Equal(s, first.Events[0].Job, s.append(log, Submission("a", key("m", "1"), key("l", "1")))[0].DuplicateOf)
		s.write(log, Submission("a", key("m", "2")))
	}},
	{"keys see earlier entries of their call", func(s *suite, log ledger.Log) {
		first := Submission("a", key("k", "1"))
		receipts := s.append(log, first, Submission("a", key("k", "1")))
		assert.Equal(s, uuid.Nil, receipts[0].DuplicateOf)
		assert.Equal(s, first.Events[0].Job, receipts[1].DuplicateOf)
		for _, receipt := range s.append(log, Submission("a", key("k", "1")), Submission("a", key("k", "1"))) {
			assert.Equal(s, first.Events[0].Job, receipt.DuplicateOf)
		}
		_, err := log.Append(s.ctx, []ledger.Entry{Submission("a", key("l", "1")), Submission("a", key("l", "2"))})
		assert.ErrorAs(s, err, new(*ledger.KeyReusedError))
		assert.Equal(s, entryIDs(first), commitIDs(ReadQueue(s, log, "a")))
	}},
	{"a key with another digest fails its whole call and no other", func(s *suite, log ledger.Log) {
		first := Submission("a", key("k", "1"))
		s.write(log, first)
		race(20, func(i int) {
			if i%2 == 0 {
				_, err := log.Append(s.ctx, Submissions("bystander", 1))
				assert.NoError(s, err)
				return
			}
			_, err := log.Append(s.ctx, []ledger.Entry{Submission("b"), Submission("a", key("free", "1")), Submission("a", key("k", "2"))})
			var reused *ledger.KeyReusedError
			if assert.ErrorAs(s, err, &reused) {
				assert.Equal(s, &ledger.KeyReusedError{Key: key("k", "2"), Job: first.Events[0].Job}, reused)
			}
		})
		assert.Len(s, ReadQueue(s, log, "bystander"), 10)
		assert.Len(s, s.follow(log, ledger.Cursor{}).until(s.head(log)), 11)
		s.write(log, Submission("a", key("free", "2")))
	}},
	{"racing submissions of one key make one job", func(s *suite, log ledger.Log) {
		logs := []ledger.Log{log, s.open()}
		for round := range 5 {
			jobs := make([]uuid.UUID, 12)
			race(len(jobs), func(i int) {
				entry := Submission("a", key(strconv.Itoa(round), "1"))
				if receipts, err := logs[i%2].Append(s.ctx, []ledger.Entry{entry}); assert.NoError(s, err) {
					if jobs[i] = receipts[0].DuplicateOf; jobs[i] == uuid.Nil {
						jobs[i] = entry.Events[0].Job
					}
				}
			})
			for _, job := range jobs {
				require.Equal(s, jobs[0], job)
			}
			require.Len(s, ReadQueue(s, log, "a"), round+1)
		}
	}},
}

package ledgertest

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

var readRules = []rule{
	{"a stream is read after a position, up to a limit", func(s *suite, log ledger.Log) {
		entries := []ledger.Entry{Submission("a"), Submission("a"), Submission("a")}
		var between []domain.Position
		for _, entry := range entries {
			s.write(log, entry)
			s.write(log, Submission("A"))
			between = append(between, s.write(log, Submission("ab")))
		}
		read := func(stream string, after domain.Position, limit int) []ledger.Commit {
			commits, err := log.ReadStream(s.ctx, stream, after, limit)
			require.NoError(s, err)
			return commits
		}
		stream := entries[0].Stream
		first := read(stream, 0, 1)
		require.Equal(s, entryIDs(entries[0]), commitIDs(first))
		assert.Equal(s, entryIDs(entries[1]), commitIDs(read(stream, first[0].Position, 1)))
		assert.Equal(s, entryIDs(entries[2]), commitIDs(read(stream, between[1], 10)))
		assert.Empty(s, read(stream, between[2], 10))
		assert.Empty(s, read(domain.QueueStream("none"), 0, 10))
	}},
	{"payloads are loaded exactly, in the order asked", func(s *suite, log ledger.Log) {
		entries := Submissions("a", 3)
		entries[0].Payload, entries[2].Payload = []byte("\x00\xff\r\n"), make([]byte, ledger.MaxInlinePayload)
		for i := range entries[2].Payload {
			entries[2].Payload[i] = byte(i * i >> 3)
		}
		receipts, order := s.append(log, entries...), []int{2, 0, 1, 0}
		var refs []ledger.Ref
		for _, i := range order {
			refs = append(refs, ledger.Ref{Stream: entries[i].Stream, Position: receipts[i].Position})
		}
		refs = append(refs, ledger.Ref{Stream: domain.QueueStream("b"), Position: receipts[0].Position})
		for _, reader := range []ledger.Log{log, s.open()} {
			loaded, err := reader.Load(s.ctx, refs)
			require.NoError(s, err)
			require.Len(s, loaded, len(refs))
			for at, i := range order {
				assert.Equal(s, entries[i].ID, loaded[at].ID)
				assert.Equal(s, receipts[i].Position, loaded[at].Position)
				assert.Equal(s, string(entries[i].Payload), string(loaded[at].Payload))
			}
			assert.Zero(s, loaded[len(order)].Position, "a commit of another stream")
		}
	}},
	{"a drop removes prefixes and nothing else", func(s *suite, log ledger.Log) {
		s.write(log, Submission("b"))
		entries := Submissions("a", 4)
		receipts, stream := s.append(log, entries...), entries[0].Stream
		for _, before := range []int{2, 2, 1} {
			require.NoError(s, log.Drop(s.ctx, []ledger.Cut{
				{Stream: stream, Before: receipts[before].Position}, {Stream: domain.QueueStream("none"), Before: receipts[3].Position},
			}))
		}
		for _, reader := range []ledger.Log{log, s.open()} {
			assert.Equal(s, entryIDs(entries[2:]...), commitIDs(ReadQueue(s, reader, "a")))
			assert.Len(s, ReadQueue(s, reader, "b"), 1)
			loaded, err := reader.Load(s.ctx, []ledger.Ref{{Stream: stream, Position: receipts[1].Position}, {Stream: stream, Position: receipts[2].Position}})
			require.NoError(s, err)
			assert.Zero(s, loaded[0].Position)
			assert.Equal(s, entries[2].ID, loaded[1].ID)
		}
	}},
	{"a drop frees no position and no key", func(s *suite, log ledger.Log) {
		first := Submission("a", key("k", "1"))
		position := s.write(log, first)
		require.NoError(s, log.Drop(s.ctx, []ledger.Cut{{Stream: first.Stream, Before: position + 1}}))
		other := s.open()
		assert.Empty(s, ReadQueue(s, other, "a"))
		head := s.head(other)
		assert.GreaterOrEqual(s, head, position)
		s.follow(other, ledger.Cursor{}).until(head)
		assert.Equal(s, first.Events[0].Job, s.append(other, Submission("a", key("k", "1")))[0].DuplicateOf)
		assert.Greater(s, s.write(other, Conditional("a", position)), position)
	}},
}

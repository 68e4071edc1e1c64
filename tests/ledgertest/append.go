package ledgertest

import (
	"context"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

var appendRules = []rule{
	{"entries of one stream keep their order", func(s *suite, log ledger.Log) {
		entries := Submissions("a", 1000)
		receipts := s.append(log, entries...)
		commits := ReadQueue(s, s.open(), "a")
		require.Equal(s, entryIDs(entries...), commitIDs(commits))
		for i, c := range commits {
			require.Equal(s, ledger.Receipt{Position: c.Position}, receipts[i])
		}
		assert.Empty(s, s.append(log))
	}},
	{"a unit keeps its order with the other jobs of its queues", func(s *suite, log ledger.Log) {
		var entries []ledger.Entry
		for range 5 {
			entries = append(entries, Submission("a"), Unit("a", "b"), Unit("b", "c"), Submission("b"), Unit("a", "b"))
		}
		receipts := s.append(log, entries...)
		followed := s.follow(s.open(), ledger.Cursor{}).until(s.head(log))
		require.Equal(s, entryIDs(entries...), commitIDs(followed))
		for i, c := range followed {
			assert.Equal(s, c.Position, receipts[i].Position)
		}
	}},
	{"a mixed call with keys keeps its order", func(s *suite, log ledger.Log) {
		entries := []ledger.Entry{Submission("a"), Conditional("a", 0), Submission("a", key("k", "1"))}
		s.append(log, entries...)
		_, err := log.Append(s.ctx, []ledger.Entry{Request(entries[0].Stream), Submission("a", key("k", "2"))})
		assert.ErrorAs(s, err, new(*ledger.KeyReusedError))
		assert.Equal(s, entryIDs(entries...), commitIDs(ReadQueue(s, log, "a")))
	}},
	{"a commit is stored exactly", func(s *suite, log ledger.Log) {
		queue := `Größe "1" {a,b} \ $x-😀'; --`
		entry := Conditional(queue, 0)
		entry.Events[0].Reason = "NUL \x00, line\nbreak, <&> and \u2028"
		position := s.write(log, entry)
		records, err := ledger.EncodeEvents(entry.Events)
		require.NoError(s, err)
		for _, reader := range []ledger.Log{log, s.open()} {
			read, followed := ReadQueue(s, reader, queue), s.follow(reader, ledger.Cursor{}).until(position)
			require.Len(s, read, 1)
			require.Len(s, followed, 1)
			assert.True(s, read[0].At.Equal(followed[0].At))
			for _, c := range []ledger.Commit{read[0], followed[0]} {
				assert.Equal(s, string(records), string(c.Records))
				assert.WithinDuration(s, time.Now(), c.At, time.Hour)
				decoded, err := c.Decode()
				require.NoError(s, err)
				assert.Equal(s, domain.Commit{Position: position, Stream: entry.Stream, At: c.At, Events: entry.Events}, decoded)
			}
		}
	}},
	{"a caller may reuse its payload's buffer", func(s *suite, log ledger.Log) {
		entry := Submission("a")
		entry.Payload = []byte("first")
		position := s.write(log, entry)
		entry.Payload[0] = 'x'
		loaded, err := log.Load(s.ctx, []ledger.Ref{{Stream: entry.Stream, Position: position}})
		require.NoError(s, err)
		assert.Equal(s, "first", string(loaded[0].Payload))
	}},
	{"submissions break no condition", func(s *suite, log ledger.Log) {
		s.append(s.open(), Submissions("a", 3)...)
		version := s.write(log, Conditional("a", 0))
		s.write(log, Request(domain.QueueStream("another")))
		for _, receipt := range s.append(log, Submission("a"), Conditional("a", version), Submission("a")) {
			assert.False(s, receipt.Conflict)
		}
		assert.Len(s, ReadQueue(s, log, "a"), 7)
	}},
	{"requests and conditional commits break a condition", func(s *suite, log ledger.Log) {
		for queue, obstacle := range map[string]ledger.Entry{"a": Request(domain.QueueStream("a")), "b": Conditional("b", 0)} {
			version := s.write(log, Submission(queue))
			position := s.write(s.open(), obstacle)
			s.write(log, Submission(queue))
			receipt := s.append(log, Conditional(queue, version))[0]
			assert.True(s, receipt.Conflict)
			assert.GreaterOrEqual(s, receipt.Position, position)
			assert.LessOrEqual(s, receipt.Position, s.head(log))
			assert.Len(s, ReadQueue(s, log, queue), 3)
			s.write(log, Conditional(queue, position))
			s.write(log, Request(domain.QueueStream(queue)))
		}
	}},
	{"a condition may name another stream's position", func(s *suite, log ledger.Log) {
		s.write(log, Conditional("a", 0))
		through := s.write(log, Submission("b"))
		s.write(log, Conditional("a", through))
		assert.True(s, s.append(log, Conditional("a", through))[0].Conflict)
	}},
	{"in a mixed call each entry stands or falls by itself", func(s *suite, log ledger.Log) {
		s.write(log, Conditional("a", 0))
		entries := []ledger.Entry{Conditional("b", 0), Conditional("a", 0), Submission("a"), Conditional("c", 0)}
		for i, receipt := range s.append(log, entries...) {
			assert.Equal(s, i == 1, receipt.Conflict, "entry %d", i)
		}
		followed := s.follow(log, ledger.Cursor{}).until(s.head(log))
		assert.ElementsMatch(s, entryIDs(entries[0], entries[2], entries[3]), commitIDs(followed[1:]))
	}},
	{"of racing conditional writers exactly one wins", func(s *suite, log ledger.Log) {
		logs, version := []ledger.Log{log, s.open()}, domain.Position(0)
		for round := range 10 {
			winners := make(chan domain.Position, 12)
			race(cap(winners), func(i int) {
				receipts, err := logs[i%2].Append(s.ctx, []ledger.Entry{Conditional("a", version)})
				if assert.NoError(s, err) && !receipts[0].Conflict {
					winners <- receipts[0].Position
				}
			})
			require.Len(s, winners, 1)
			require.Len(s, ReadQueue(s, log, "a"), round+1)
			version = <-winners
		}
	}},
	{"a call that breaks a rule writes nothing", func(s *suite, log ledger.Log) {
		for name, spoil := range map[string]func(*ledger.Entry){
			"no id":              func(e *ledger.Entry) { e.ID = uuid.Nil },
			"no stream":          func(e *ledger.Entry) { e.Stream = "" },
			"no events":          func(e *ledger.Entry) { e.Events = nil },
			"no fact":            func(e *ledger.Entry) { e.Events[0].Fact = nil },
			"NUL in the stream":  func(e *ledger.Entry) { e.Stream += "\x00" },
			"stream is no UTF-8": func(e *ledger.Entry) { e.Stream += "\xff" },
			"long stream":        func(e *ledger.Entry) { e.Stream += strings.Repeat("x", ledger.MaxStreamBytes) },
			"reason is no UTF-8": func(e *ledger.Entry) { e.Events[0].Reason = "\xff" },
			"large payload":      func(e *ledger.Entry) { e.Payload = make([]byte, ledger.MaxInlinePayload+1) },
			"large events":       func(e *ledger.Entry) { e.Events[0].Reason = strings.Repeat("x", ledger.MaxRecordsBytes) },
			"key on a request":   func(e *ledger.Entry) { e.Kind, e.Keys = ledger.Request, []ledger.Key{key("k", "1")} },
			"one key twice":      func(e *ledger.Entry) { e.Keys = []ledger.Key{key("k", "1"), key("k", "1")} },
			"NUL in a digest":    func(e *ledger.Entry) { e.Keys = []ledger.Key{key("k", "\x00")} },
		} {
			entries := Submissions("a", 2)
			spoil(&entries[1])
			_, err := log.Append(s.ctx, entries)
			assert.Error(s, err, name)
		}
		_, err := log.Append(s.ctx, []ledger.Entry{Conditional("a", 0), Request(domain.QueueStream("a"))})
		assert.Error(s, err)
		assert.Empty(s, ReadQueue(s, log, "a"))
		s.write(log, Submission("a"))
	}},
	{"appends and followers outlast outages without doubling", func(s *suite, log ledger.Log) {
		f, entries := s.follow(s.open(), ledger.Cursor{}), Submissions("a", 60)
		progress := make(chan struct{})
		go func() {
			defer close(progress)
			for i := range entries {
				if i%20 == 10 {
					progress <- struct{}{}
				}
				_, err := log.Append(s.ctx, entries[i:i+1])
				assert.NoError(s, err)
			}
		}()
		for range progress {
			end := s.Outage()
			ctx, cancel := context.WithTimeout(s.ctx, 100*time.Millisecond)
			_, err := log.Append(ctx, Submissions("given up", 1))
			cancel()
			end()
			assert.ErrorIs(s, err, context.DeadlineExceeded)
		}
		followed := f.until(s.write(log, Submission("last")))
		var ids []uuid.UUID
		for _, c := range followed {
			if c.Stream == entries[0].Stream {
				ids = append(ids, c.ID)
			}
		}
		assert.Equal(s, entryIDs(entries...), ids)
	}},
	{"a closed log refuses every call and loses nothing", func(s *suite, log ledger.Log) {
		entry := Submission("a")
		position := s.write(log, entry)
		following, ended := make(chan struct{}), make(chan error, 1)
		go func() {
			started := sync.OnceFunc(func() { close(following) })
			ended <- log.Follow(s.ctx, ledger.Cursor{}, func(ledger.Batch) error { started(); return nil })
			started()
		}()
		<-following
		log.Close()
		assert.ErrorIs(s, <-ended, ledger.ErrClosed)
		_, err := log.Append(s.ctx, Submissions("a", 1))
		assert.ErrorIs(s, err, ledger.ErrClosed)
		_, err = log.ReadStream(s.ctx, entry.Stream, 0, 1)
		assert.ErrorIs(s, err, ledger.ErrClosed)
		_, err = log.Head(s.ctx)
		assert.ErrorIs(s, err, ledger.ErrClosed)
		_, err = log.Load(s.ctx, []ledger.Ref{{Stream: entry.Stream, Position: position}})
		assert.ErrorIs(s, err, ledger.ErrClosed)
		assert.ErrorIs(s, log.Drop(s.ctx, []ledger.Cut{{Stream: entry.Stream, Before: position + 1}}), ledger.ErrClosed)
		assert.ErrorIs(s, log.Follow(s.ctx, ledger.Cursor{}, func(ledger.Batch) error {
			s.Error("a closed log handed out a batch")
			return nil
		}), ledger.ErrClosed)
		assert.Equal(s, entryIDs(entry), commitIDs(ReadQueue(s, s.open(), "a")))
	}},
}

func race(n int, run func(i int)) {
	var runners sync.WaitGroup
	for i := range n {
		runners.Go(func() { run(i) })
	}
	runners.Wait()
}

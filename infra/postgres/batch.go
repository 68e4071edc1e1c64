package postgres

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// A batch stops taking calls at this size, which bounds how long it holds the log's lock.
const (
	batchEntries = 5000
	batchBytes   = 8 << 20
)

// call is one Append, encoded on its caller's goroutine.
type call struct {
	ctx       context.Context // ends when the caller stops waiting
	entries   []ledger.Entry
	records   [][]byte
	payloads  [][]byte // as they are stored
	repeats   ledger.Repeats
	size      int
	guarded   int    // how many entries are no submissions
	submitsTo string // the stream, if it only submits to one

	receipts []ledger.Receipt
	err      error
	done     chan struct{}
}

func newCall(ctx context.Context, entries []ledger.Entry) (*call, error) {
	repeats, err := ledger.CheckCall(entries)
	if err != nil {
		return nil, err
	}
	c := &call{
		ctx: ctx, entries: slices.Clone(entries), repeats: repeats, submitsTo: soleSubmissionStream(entries), done: make(chan struct{}),
		records: make([][]byte, len(entries)), payloads: make([][]byte, len(entries)), receipts: make([]ledger.Receipt, len(entries)),
	}
	for i := range entries {
		if c.records[i], err = ledger.EncodeEvents(entries[i].Events); err != nil {
			return nil, err
		}
		c.entries[i].Payload = slices.Clone(entries[i].Payload) // the tail outlives the caller's buffer
		c.payloads[i] = storedPayload(c.entries[i].Payload)
		c.size += len(c.records[i]) + len(entries[i].Payload)
		if entries[i].Kind != ledger.Submission {
			c.guarded++
		}
	}
	return c, nil
}

// batch is the calls that go to the database together.
type batch struct {
	calls []*call
	rows  []row
	keys  []rowKey
	size  int
	hint  hintKind
	// firstSent is when its first try began. A later try may only repeat that one's outcome.
	firstSent time.Time
	// The streams and keys whose fate this batch decides. A call that depends on
	// one waits for the next batch, where it sees the outcome.
	streams map[string]bool
	hashes  map[ledger.KeyHash]bool
}

type row struct{ call, entry int }

type rowKey struct {
	ledger.Key
	row  int
	hash ledger.KeyHash
}

// add takes a call whole, or reports that it has to wait.
func (b *batch) add(c *call) bool {
	if len(b.calls) == 0 {
		b.streams, b.hashes = make(map[string]bool, c.guarded), map[ledger.KeyHash]bool{}
	} else if len(b.rows)+len(c.entries) > batchEntries || b.size+c.size > batchBytes || b.decides(c) {
		return false
	}
	b.rows = slices.Grow(b.rows, len(c.entries))
	for i := range c.entries {
		if _, repeat := c.repeats[i]; repeat {
			continue
		}
		e := &c.entries[i]
		if e.Kind != ledger.Submission {
			b.streams[e.Stream] = true
		}
		for _, key := range e.Keys {
			hash := key.Hash()
			b.keys = append(b.keys, rowKey{key, len(b.rows), hash})
			b.hashes[hash] = true
		}
		b.rows = append(b.rows, row{len(b.calls), i})
	}
	b.calls, b.size = append(b.calls, c), b.size+c.size
	return true
}

func (b *batch) decides(c *call) bool {
	for i := range c.entries {
		e := &c.entries[i]
		if e.Kind == ledger.Conditional && b.streams[e.Stream] {
			return true
		}
		for _, key := range e.Keys {
			if b.hashes[key.Hash()] {
				return true
			}
		}
	}
	return false
}

func (b *batch) entry(r row) *ledger.Entry { return &b.calls[r.call].entries[r.entry] }

func pgUUID(id uuid.UUID) pgtype.UUID { return pgtype.UUID{Bytes: id, Valid: true} }

// settle gives each call its receipts or its error, and returns the commits that were written.
func (b *batch) settle(o outcome) []ledger.Loaded {
	refused := make([]bool, len(b.rows))
	for _, refusal := range o.refused {
		r := b.rows[refusal.Entry-1]
		c := b.calls[r.call]
		refused[refusal.Entry-1] = true
		c.receipts[r.entry] = ledger.Receipt{Position: refusal.Position, Conflict: refusal.Job == uuid.Nil, DuplicateOf: refusal.Job}
		if refusal.Key > 0 && c.err == nil {
			c.err = &ledger.KeyReusedError{Key: b.keys[refusal.Key-1].Key, Job: refusal.Job}
		}
	}
	written := make([]ledger.Loaded, 0, len(b.rows))
	for i, r := range b.rows {
		c, e := b.calls[r.call], b.entry(r)
		if refused[i] || c.err != nil {
			continue
		}
		position := o.head + domain.Position(i+1)
		c.receipts[r.entry].Position = position
		written = append(written, ledger.Loaded{Payload: e.Payload, Commit: ledger.Commit{
			ID: e.ID, Position: position, Stream: e.Stream, At: o.at, Records: c.records[r.entry], Events: e.Events,
		}})
	}
	return written
}

// unsettle takes back an outcome that a failover may have lost.
func (b *batch) unsettle() {
	for _, c := range b.calls {
		clear(c.receipts)
		c.err = nil
	}
}

// halves divides a batch of several calls in two.
func (b *batch) halves() [2]*batch {
	halves := [2]*batch{{hint: b.hint}, {hint: b.hint}}
	for i, c := range b.calls {
		halves[2*i/len(b.calls)].add(c) // what fitted into one batch fits into two
	}
	return halves
}

func (b *batch) answer() {
	for _, c := range b.calls {
		c.repeats.Answer(c.entries, c.receipts)
		if c.err != nil {
			c.receipts = nil
		}
		close(c.done)
	}
}

func (b *batch) fail(err error) {
	for _, c := range b.calls {
		c.receipts, c.err = nil, err
		close(c.done)
	}
}

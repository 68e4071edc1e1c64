package jobs

import (
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
	"math"
	"strings"
	"sync"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
)

// rows is a table's rows in the binary format of COPY. pgx's CopyFrom would
// allocate for every value and plan its encoding anew, which the hot path cannot afford.
type rows struct{ data []byte }

const (
	copyHeader  = "PGCOPY\n\377\r\n\x00" + "\x00\x00\x00\x00" + "\x00\x00\x00\x00"
	copyTrailer = "\xff\xff"
	// epochMicros is where PostgreSQL's time begins: the year 2000.
	epochMicros = 946_684_800_000_000
	// pieceBytes is about how much is encoded before it is sent.
	pieceBytes = 60 << 10
)

// copyRows adds to a table the rows that encode writes for items. The database reads one piece while the next is encoded.
func copyRows[T any](ctx context.Context, tx pgx.Tx, r *rows, table string, items iter.Seq[T], encode func(*rows, T) error) error {
	next, stop := iter.Pull2(func(yield func([]byte, error) bool) {
		r.data = r.data[:0]
		for item := range items {
			if err := encode(r, item); err != nil {
				yield(nil, err)
				return
			}
			if len(r.data) >= pieceBytes {
				if !yield(r.data, nil) {
					return
				}
				r.data = r.data[:0]
			}
		}
		if len(r.data) > 0 {
			yield(r.data, nil)
		}
	})
	first, err, found := next()
	encoded := &pieces{rest: first, next: next, stop: stop}
	defer encoded.close()
	if found && err == nil {
		source := io.MultiReader(strings.NewReader(copyHeader), encoded, strings.NewReader(copyTrailer))
		_, err = tx.Conn().PgConn().CopyFrom(ctx, source, "COPY "+table+" FROM STDIN (FORMAT binary)")
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", table, err)
	}
	return nil
}

// pieces is read on a goroutine of the driver's, which does not wait for that if the connection breaks.
type pieces struct {
	mu   sync.Mutex
	rest []byte
	next func() ([]byte, error, bool)
	stop func()
}

// close waits for a read that is under way. Later ones touch nothing of the caller's.
func (p *pieces) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stop()
	p.rest = nil
}

func (p *pieces) Read(into []byte) (n int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.rest) == 0 {
		var more bool
		if p.rest, err, more = p.next(); !more {
			err = io.EOF
		}
	}
	n = copy(into, p.rest)
	p.rest = p.rest[n:]
	return n, err
}

func (r *rows) begin(columns int) *rows {
	r.data = binary.BigEndian.AppendUint16(r.data, uint16(columns))
	return r
}

func (r *rows) word(n int) *rows {
	r.data = binary.BigEndian.AppendUint32(r.data, uint32(n))
	return r
}

func (r *rows) null() *rows {
	r.data = binary.BigEndian.AppendUint32(r.data, math.MaxUint32)
	return r
}

func (r *rows) bool(b bool) *rows {
	var value byte
	if b {
		value = 1
	}
	r.word(1)
	r.data = append(r.data, value)
	return r
}

func (r *rows) int4(n int) *rows { return r.word(4).word(n) }

// count writes NULL for zero.
func (r *rows) count(n int) *rows {
	if n == 0 {
		return r.null()
	}
	return r.int4(n)
}

func (r *rows) priority(p domain.Priority) { r.code(int(p)) }

// code writes a smallint, or NULL for zero.
func (r *rows) code(n int) {
	if n == 0 {
		r.null()
		return
	}
	r.word(2)
	r.data = binary.BigEndian.AppendUint16(r.data, uint16(n))
}

func (r *rows) int8(n int64) *rows {
	r.word(8)
	r.data = binary.BigEndian.AppendUint64(r.data, uint64(n))
	return r
}

func (r *rows) time(t time.Time) *rows {
	if t.IsZero() {
		return r.null()
	}
	return r.int8(t.UnixMicro() - epochMicros)
}

func (r *rows) uuid(id uuid.UUID) *rows {
	r.word(len(id))
	r.data = append(r.data, id[:]...)
	return r
}

func (r *rows) text(text string) *rows {
	text = WithoutNUL(text)
	r.word(len(text))
	r.data = append(r.data, text...)
	return r
}

func (r *rows) optional(text string) *rows {
	if text == "" {
		return r.null()
	}
	return r.text(text)
}

func (r *rows) jsonb(document []byte) *rows {
	const format = 1
	if document == nil {
		return r.null()
	}
	r.word(1 + len(document))
	r.data = append(append(r.data, format), document...)
	return r
}

// array writes one dimension, without nulls and counted from 1.
func (r *rows) array(elementType, length int, element func(i int)) *rows {
	start := len(r.data)
	r.word(0).word(1).word(0).word(elementType).word(length).word(1)
	for i := range length {
		element(i)
	}
	binary.BigEndian.PutUint32(r.data[start:], uint32(len(r.data)-start-4))
	return r
}

func (r *rows) int8s(numbers []int64) *rows {
	return r.array(pgtype.Int8OID, len(numbers), func(i int) { r.int8(numbers[i]) })
}

func (r *rows) uuids(ids []uuid.UUID) *rows {
	if len(ids) == 0 {
		return r.null()
	}
	return r.array(pgtype.UUIDOID, len(ids), func(i int) { r.uuid(ids[i]) })
}

// queues writes two columns: the first queue, and all of them if there are several.
func (r *rows) queues(names []string) *rows {
	if r.text(names[0]); len(names) == 1 {
		return r.null()
	}
	return r.texts(names)
}

func (r *rows) texts(texts []string) *rows {
	if len(texts) == 0 {
		return r.null()
	}
	return r.array(pgtype.TextOID, len(texts), func(i int) { r.text(texts[i]) })
}

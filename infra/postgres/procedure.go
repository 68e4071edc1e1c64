package postgres

import (
	"context"
	"encoding/binary"
	"errors"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// appendSQL takes the records last. The driver grows its buffer for each argument, and would copy them again for the next.
const appendSQL = `CALL jobledger.append($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $18, $11, $12, $13, $14, $15, $16, $17)`

// procedure is one appender's calls of jobledger.append.
type procedure struct {
	prepared  bool // the connection may keep prepared statements
	arguments parameters
}

// outcome is the database's answer to a batch. Its Entry and Key count from 1.
type outcome struct {
	head    domain.Position // before the batch
	at      time.Time
	refused []struct {
		Entry    int             `json:"entry"`
		Position domain.Position `json:"position"`
		Job      uuid.UUID       `json:"job"`
		Key      int             `json:"key"`
	}
}

// lay lays a batch out as arrays. Those that say nothing are null, since each
// array costs the server more than a small batch's rows do. The first argument is left for the era.
func (c *procedure) lay(b *batch, appender uuid.UUID, number int64, known domain.Position, own *ownRun) [][]byte {
	p, rows, keys := &c.arguments, len(b.rows), len(b.keys)
	entry := func(i int) *ledger.Entry { return b.entry(b.rows[i]) }
	rowsIf := func(needed bool) int {
		if needed {
			return rows
		}
		return 0
	}
	p.reset()
	p.data = slices.Grow(p.data, b.laidSize())
	p.scalar(binaryInt8(0))
	p.scalar(appender[:])
	p.scalar(binaryInt8(number))
	p.scalar(binaryInt8(int64(known)))
	p.array(pgtype.Int4OID, rowsIf(keys > 0), func(i int) { p.int4(b.rows[i].call) })
	p.array(pgtype.UUIDOID, rows, func(i int) { p.bytes(entry(i).ID[:]) })
	p.array(pgtype.TextOID, rows, func(i int) { p.text(entry(i).Stream) })
	p.array(pgtype.Int2OID, rows, func(i int) { p.int2(int16(domain.StreamSlot(entry(i).Stream))) })
	p.array(pgtype.BoolOID, rows, func(i int) { p.bytes(binaryBool(entry(i).Kind == ledger.Submission)) })
	p.array(pgtype.Int8OID, rows, func(i int) {
		if e := entry(i); e.Kind == ledger.Conditional {
			p.int8(int64(own.raise(e.Stream, e.After)))
		} else {
			p.null()
		}
	})
	hasPayloads := slices.ContainsFunc(b.rows, func(r row) bool { return b.entry(r).Payload != nil })
	p.array(pgtype.ByteaOID, rowsIf(hasPayloads), func(i int) { p.bytes(b.calls[b.rows[i].call].payloads[b.rows[i].entry]) })
	p.array(pgtype.Int4OID, keys, func(i int) { p.int4(b.rows[b.keys[i].row].call) })
	p.array(pgtype.Int4OID, keys, func(i int) { p.int4(b.keys[i].row + 1) })
	p.array(pgtype.ByteaOID, keys, func(i int) { p.bytes(b.keys[i].hash[:]) })
	p.array(pgtype.TextOID, keys, func(i int) { p.text(b.keys[i].Digest) })
	p.array(pgtype.UUIDOID, keys, func(i int) { p.bytes(entry(b.keys[i].row).Events[0].Job[:]) })
	p.scalar(b.hint.payload(appender))
	p.array(pgtype.TextOID, rows, func(i int) {
		records := &b.calls[b.rows[i].call].records[b.rows[i].entry]
		p.bytes(*records)
		if b.size > batchBytes { // so large a buffer is not used again, and spares the call its own copy
			*records = slices.Clip(p.data[len(p.data)-len(*records):])
		}
	})
	return p.list()
}

// laidSize returns about how many bytes lay needs, so that its buffer need not grow.
func (b *batch) laidSize() int {
	const perBatch, perRow, perKey = 512, 64, 64 // for lengths, ids and numbers
	size := perBatch + b.size
	for _, r := range b.rows {
		size += perRow + len(b.entry(r).Stream)
	}
	for i := range b.keys {
		size += perKey + len(b.keys[i].Digest)
	}
	return size
}

var allBinary = []int16{pgx.BinaryFormatCode}

func (c *procedure) call(ctx context.Context, conn *pgx.Conn, era int64, arguments [][]byte) (o outcome, err error) {
	binary.BigEndian.PutUint64(arguments[0], uint64(era))
	var reply *pgconn.ResultReader
	if c.prepared {
		statement, err := conn.Prepare(ctx, appendSQL, appendSQL) // once per connection
		if err != nil {
			return o, err
		}
		reply = conn.PgConn().ExecStatement(ctx, statement, arguments, allBinary, allBinary)
	} else {
		reply = conn.PgConn().ExecParams(ctx, appendSQL, arguments, nil, allBinary, allBinary)
	}
	unreadable := errNoOutcome
	for reply.NextRow() {
		unreadable = o.read(reply.Values())
	}
	if _, err := reply.Close(); err != nil {
		return o, err
	}
	return o, unreadable
}

var errNoOutcome = errors.New("the database's reply holds no outcome")

func (o *outcome) read(row [][]byte) error {
	if len(row) != 3 || len(row[0]) != 8 || len(row[1]) != 8 || len(row[2]) == 0 {
		return errNoOutcome
	}
	o.head, o.at = domain.Position(binary.BigEndian.Uint64(row[0])), timeOf(row[1])
	if refused := row[2][1:]; string(refused) != "[]" { // jsonb begins with its format's number
		return json.Unmarshal(refused, &o.refused)
	}
	return nil
}

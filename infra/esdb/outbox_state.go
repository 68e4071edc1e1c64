package esdb

import (
	"context"
	"math"
	"slices"

	"github.com/jackc/pgx/v5"
)

const (
	roundRows = 1000
	// noRow is above every number of the outbox.
	noRow = math.MaxInt64
)

// outboxState is what a writer reads from PostgreSQL before it appends to a stream.
type outboxState struct {
	yield bool    // it is another writer's turn
	rows  []draft // the oldest of the outbox that are due and fit into one append
	next  int64   // the number of the row after those, or noRow
}

// readOutbox reads a stream's state. A writer that keeps losing races for the stream first claims a
// turn, during which the others wait. A conditional writer may take the turn from another.
func (l *eventLog) readOutbox(ctx context.Context, sq *streamQueue) (o outboxState, err error) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	if sq.losses >= lossesBeforeTurn {
		sq.turn = true
		_, err := l.pool.Exec(ctx, `
			INSERT INTO jobledger.esdb_turns AS t VALUES ($1, $2, now() + $3::interval)
			ON CONFLICT (stream) DO UPDATE SET writer = excluded.writer, until = excluded.until WHERE $4 OR t.until <= now()`,
			sq.stream, l.id, turnLength, slices.ContainsFunc(sq.pieces, (*piece).guards))
		if err != nil {
			return o, err
		}
	}
	o.next = noRow
	var statements pgx.Batch
	statements.Queue(`SELECT EXISTS (SELECT FROM jobledger.esdb_turns WHERE stream = $1 AND writer <> $2 AND until > now())`, sq.stream, l.id).
		QueryRow(func(row pgx.Row) error { return row.Scan(&o.yield) })
	// It returns one row more than fits.
	statements.Queue(`
		SELECT number, id, size, records, payload,
		       CASE WHEN wave = 0 THEN true ELSE (SELECT min(o.wave) FROM jobledger.esdb_outbox o WHERE o.call = sized.call) = wave END
		FROM (
			SELECT *, sum(size) OVER (ORDER BY number) - size AS before
			FROM (SELECT * FROM jobledger.esdb_outbox WHERE stream = $1 ORDER BY number LIMIT $2) oldest
		) sized WHERE before <= $3 ORDER BY number`, sq.stream, roundRows+1, maxAppendBytes).
		Query(func(rows pgx.Rows) error {
			for size := 0; o.next == noRow && rows.Next(); {
				var d draft
				var due bool
				if err := rows.Scan(&d.number, &d.id, &d.size, &d.records, &d.payload, &due); err != nil {
					return err
				}
				size += d.size
				if due && size <= maxAppendBytes && len(o.rows) < roundRows {
					o.rows = append(o.rows, d)
				} else {
					o.next = d.number
				}
			}
			return rows.Err()
		})
	err = l.pool.SendBatch(ctx, &statements).Close()
	return o, err
}

// clearOutbox may fail: a row that stays is known by its number, and cleared by the stream's next writer.
func (l *eventLog) clearOutbox(ctx context.Context, stream string, through int64) {
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	_, err := l.pool.Exec(ctx, `
		DELETE FROM jobledger.esdb_outbox WHERE stream = $1 AND number = ANY (ARRAY(
			SELECT number FROM jobledger.esdb_outbox WHERE stream = $1 AND number <= $2 FOR UPDATE SKIP LOCKED))`, stream, through)
	if err != nil {
		l.logger.Debug("cannot clear the outbox", "stream", stream, "error", err)
	}
}

func (l *eventLog) endTurn(sq *streamQueue) {
	ctx, cancel := context.WithTimeout(l.open, turnLength)
	defer cancel()
	sq.turn = false
	// If this fails, the turn runs out.
	_, _ = l.pool.Exec(ctx, `DELETE FROM jobledger.esdb_turns WHERE stream = $1 AND writer = $2`, sq.stream, l.id)
}

package jobs

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// A backlog drains in about the order in which it was made, and a row costs a fifth as much
// in a range as by its id. So a batch that lacks many jobs first parks the rows from its
// oldest one on. Their number is tied to the batch, which bounds the loss if the guess is wrong.
const (
	worthReadingAhead = 128
	aheadPerMissing   = 2
)

const aheadSQL = `
	SELECT id, position, last_position, created_at, payload_size, type, priority FROM (
		SELECT * FROM jobs_unfinished WHERE position >= (SELECT position FROM job_origins WHERE id = $1 LIMIT 1) ORDER BY position LIMIT $2
	) u
	WHERE detail IS NULL AND (last_position = position OR (state = 'QUEUED' AND cardinality(trail) = 2))`

func (f *fold) readAhead(ctx context.Context, tx pgx.Tx, ids [][16]byte) error {
	oldest := slices.MinFunc(ids, func(a, b [16]byte) int { return bytes.Compare(a[:], b[:]) }) // ids begin with their time
	rows, _ := tx.Query(ctx, aheadSQL, pgx.QueryResultFormats{pgx.BinaryFormatCode}, oldest, aheadPerMissing*len(ids))
	defer rows.Close()
	var jobType string
	for rows.Next() {
		row := rows.RawValues()
		number := func(column int) int64 { return int64(binary.BigEndian.Uint64(row[column])) }
		if string(row[5]) != jobType {
			jobType = string(row[5])
		}
		if id := uuid.UUID(row[0]); f.jobs[id] == nil {
			f.parked.put(id, domain.Position(number(1)), domain.Position(number(2)), epochMicros+number(3), number(4), jobType, query.RawPriority(row[6]))
		}
	}
	if err := rows.Err(); err != nil {
		return fmt.Errorf("read waiting jobs: %w", err)
	}
	return nil
}

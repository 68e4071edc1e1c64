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
	const idColumn, positionColumn, lastColumn, createdColumn, sizeColumn, typeColumn, priorityColumn = 0, 1, 2, 3, 4, 5, 6
	var jobType string
	for rows.Next() {
		row := rows.RawValues()
		number := func(column int) int64 { return int64(binary.BigEndian.Uint64(row[column])) }
		if string(row[typeColumn]) != jobType {
			jobType = string(row[typeColumn])
		}
		if id := uuid.UUID(row[idColumn]); f.jobs[id] == nil {
			position, last := domain.Position(number(positionColumn)), domain.Position(number(lastColumn))
			f.parked.put(id, position, last, epochMicros+number(createdColumn), number(sizeColumn), jobType, query.RawPriority(row[priorityColumn]))
		}
	}
	if err := rows.Err(); err != nil {
		return fmt.Errorf("read waiting jobs: %w", err)
	}
	return nil
}

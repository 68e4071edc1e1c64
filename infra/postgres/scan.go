package postgres

import (
	"bytes"
	"encoding/binary"
	"slices"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

const commitColumns = `position, at, id, stream, events`

// scanCommits reads rows of commitColumns until they end or fill a batch.
func scanCommits(rows pgx.Rows) (commits []ledger.Commit, full bool, err error) {
	defer rows.Close()
	for size := 0; !full && rows.Next(); {
		commit, err := scanCommit(rows)
		if err != nil {
			return nil, false, err
		}
		if len(commits) == cap(commits) { // in few steps, since whoever is behind gets a full batch
			commits = slices.Grow(commits, min(max(8, 15*len(commits)), ledger.MaxBatchCommits-len(commits)))
		}
		commits = append(commits, commit)
		size += len(commit.Records)
		full = size >= ledger.MaxBatchBytes || len(commits) == ledger.MaxBatchCommits
	}
	rows.Close()
	return commits, full, rows.Err()
}

// scanCommit reads a row's commitColumns. It takes the usual, binary row apart itself, which is twice as fast as the driver.
func scanCommit(rows pgx.Rows) (ledger.Commit, error) {
	raw, fields := rows.RawValues(), rows.FieldDescriptions()
	if fields[0].Format&fields[1].Format&fields[2].Format == pgx.BinaryFormatCode && len(raw[0]) == 8 && len(raw[1]) == 8 && len(raw[2]) == 16 {
		return ledger.Commit{
			Position: domain.Position(binary.BigEndian.Uint64(raw[0])), At: timeOf(raw[1]),
			ID: uuid.UUID(raw[2]), Stream: string(raw[3]), Records: bytes.Clone(raw[4]),
		}, nil
	}
	var c ledger.Commit
	var id pgtype.UUID
	err := rows.Scan(append([]any{&c.Position, &c.At, &id, &c.Stream, &c.Records}, make([]any, len(raw)-5)...)...)
	c.ID, c.At = id.Bytes, c.At.UTC()
	return c, err
}

// timeOf reads a binary timestamptz.
func timeOf(raw []byte) time.Time {
	const epochMicros = 946_684_800_000_000 // PostgreSQL's time begins in the year 2000
	return time.UnixMicro(epochMicros + int64(binary.BigEndian.Uint64(raw))).UTC()
}

package audit

import (
	"context"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/ledger/history"
)

// minColdSealBytes keeps small seals in the database, since each export of a queue has to fetch every seal's file.
const minColdSealBytes = 32 << 10

// MoveSeals moves the entries of the large closed seals that begin before the latest cold commit to cold storage.
// It returns how many it has moved. A move that is interrupted is simply made again. It moves none to a store that has lost one.
func (s *Sealer) MoveSeals(ctx context.Context) (moved int, _ error) {
	if err := s.FindMovedSeals(ctx); err != nil {
		return 0, err
	}
	through, err := s.History.ColdThrough(ctx)
	if err != nil || through == 0 {
		return 0, err
	}
	if _, err := s.PurgeLimit(ctx); err != nil { // seals the latest purge, so that a seal is open
		return 0, err
	}
	numbers, err := s.db.movable(ctx)
	if err != nil {
		return 0, err
	}
	for _, number := range numbers {
		row, err := s.db.seal(ctx, number)
		if err != nil {
			return moved, err
		}
		entries, _ := decodeEntries(row.entries)
		if len(entries) == 0 {
			continue // it stays where audit verify will report it
		}
		if entries[0].position > through {
			break
		}
		file, err := s.History.WriteSeal(ctx, number, row.entries)
		if err == nil {
			err = s.db.noteMoved(ctx, row, file)
		}
		if err != nil {
			return moved, fmt.Errorf("move seal %d to cold storage: %w", number, err)
		}
		moved++
	}
	return moved, nil
}

// FindMovedSeals returns an error if cold storage lacks the file of a seal that was moved there.
func (s *Sealer) FindMovedSeals(ctx context.Context) error {
	files, err := s.db.moved(ctx)
	if err != nil {
		return err
	}
	return s.History.FindSeals(ctx, files)
}

// moved returns the files of the seals that have one, by their numbers.
func (s store) moved(ctx context.Context) (map[int64]history.SealFile, error) {
	files := map[int64]history.SealFile{}
	var number int64
	var file history.SealFile
	rows, _ := s.pool.Query(ctx, `SELECT number, file_sha256, file_size FROM jobledger.seals WHERE file_sha256 IS NOT NULL`)
	_, err := pgx.ForEachRow(rows, []any{&number, &file.SHA256, &file.Size}, func() error {
		files[number] = file
		return nil
	})
	return files, err
}

// movable returns the large seals after the last one that was moved.
// It leaves out the seal with the latest entry, which every node reads when it starts.
func (s store) movable(ctx context.Context) ([]int64, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT number FROM jobledger.seals s
		WHERE number > (SELECT coalesce(max(number), -1) FROM jobledger.seals WHERE file_sha256 IS NOT NULL)
		  AND (number < (SELECT max(number) FROM jobledger.seals) OR EXISTS (SELECT FROM jobledger.seal_parts WHERE seal = -1))
		  AND length(entries) + (SELECT coalesce(sum(length(p.entries)), 0) FROM jobledger.seal_parts p WHERE seal = s.number) >= $1
		ORDER BY number`, minColdSealBytes)
	return pgx.CollectRows(rows, pgx.RowTo[int64])
}

// noteMoved replaces a seal's entries by their file, in one statement.
func (s store) noteMoved(ctx context.Context, row sealRow, file history.SealFile) error {
	_, err := s.pool.Exec(ctx, `
		WITH moved AS (
			UPDATE jobledger.seals SET entries = '', file_sha256 = $3, file_size = $4 WHERE number = $1 AND root = $2 RETURNING number
		)
		DELETE FROM jobledger.seal_parts WHERE seal = (SELECT number FROM moved)`, row.number, row.root[:], file.SHA256, file.Size)
	return err
}

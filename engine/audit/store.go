package audit

import (
	"context"
	"embed"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Migrations returns the tables for seals.
func Migrations() migrate.Set { return migrate.Set{Name: "jobledger audit", Files: migrations} }

// store is the tables of seals. It checks nothing.
type store struct {
	pool *pgxpool.Pool
	cold *history.History
}

func (s Source) store() store { return store{s.Pool, s.History} }

// stored is the tables at one moment.
type stored struct {
	head      string // empty before the first seal
	handovers []string
	open      []byte
	roots     [][]byte
}

// read returns the roots of the seals from a number on, and all else, in one statement and so from one snapshot.
func (s store) read(ctx context.Context, from int64) (t stored, err error) {
	err = s.pool.QueryRow(ctx, `
		SELECT coalesce((SELECT note FROM jobledger.seal_head LIMIT 1), ''),
		       ARRAY(SELECT note FROM jobledger.seal_handovers ORDER BY number),
		       (SELECT string_agg(entries, ''::bytea ORDER BY start) FROM jobledger.seal_parts WHERE seal = -1),
		       ARRAY(SELECT root FROM jobledger.seals WHERE number >= $1 ORDER BY number)`, from).
		Scan(&t.head, &t.handovers, &t.open, &t.roots)
	return t, err
}

func (s store) head(ctx context.Context) (text string, err error) {
	err = s.pool.QueryRow(ctx, `SELECT coalesce((SELECT note FROM jobledger.seal_head LIMIT 1), '')`).Scan(&text)
	return text, err
}

// sealRow is a closed seal.
type sealRow struct {
	number  int64
	root    tlog.Hash
	note    string
	entries []byte
}

// seal returns an empty row if there is none.
func (s store) seal(ctx context.Context, number int64) (sealRow, error) {
	row, root := sealRow{number: number}, []byte(nil)
	var file history.SealFile
	err := s.pool.QueryRow(ctx, `
		SELECT root, note, file_sha256, coalesce(file_size, 0),
		       coalesce((SELECT string_agg(p.entries, ''::bytea ORDER BY start) FROM jobledger.seal_parts p WHERE seal = $1), '') || entries
		FROM jobledger.seals WHERE number = $1`, number).Scan(&root, &row.note, &file.SHA256, &file.Size, &row.entries)
	if errors.Is(err, pgx.ErrNoRows) {
		return row, nil
	}
	copy(row.root[:], root)
	if err == nil && file.SHA256 != nil {
		row.entries, err = s.cold.ReadSeal(ctx, number, file)
	}
	return row, err
}

// change is a step from one head to the next.
type change struct {
	from, to  string
	closed    []sealRow
	part      []byte
	partStart int // zero replaces the open seal
	handover  string
}

// closeSQL stores a closed seal. The open parts become its own if they are exactly how it begins, and so
// large that a row for each wastes little. They are then not written again, and leave no dead copy.
const closeSQL = `
	WITH kept AS (
		UPDATE jobledger.seal_parts SET seal = $1 WHERE seal = -1 AND (
			SELECT avg(length(entries)) >= 4096 AND string_agg(entries, ''::bytea ORDER BY start) = substr($4::bytea, 1, sum(length(entries))::integer)
			FROM jobledger.seal_parts WHERE seal = -1)
		RETURNING length(entries) AS bytes
	)
	INSERT INTO jobledger.seals SELECT $1, $2, $3, substr($4, 1 + coalesce(sum(bytes), 0)::integer) FROM kept`

var errOvertaken = errors.New("another node has sealed meanwhile")

// write returns errOvertaken unless the head is still the one that the change starts from.
func (s store) write(ctx context.Context, c *change) error {
	// The head's row is the lock, which a frozen node must not keep.
	options := pgx.TxOptions{BeginQuery: `
		BEGIN ISOLATION LEVEL READ COMMITTED;
		SET LOCAL idle_in_transaction_session_timeout = '10s';
		SELECT jobledger.commit_durably()`}
	return pgx.BeginTxFunc(ctx, s.pool, options, func(tx pgx.Tx) error {
		swap, args := `UPDATE jobledger.seal_head SET note = $1 WHERE note = $2`, []any{c.to, c.from}
		if c.from == "" {
			swap, args = `INSERT INTO jobledger.seal_head (note) VALUES ($1) ON CONFLICT DO NOTHING`, args[:1]
		}
		tag, err := tx.Exec(ctx, swap, args...)
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return errOvertaken
		}
		var batch pgx.Batch
		for _, row := range c.closed {
			batch.Queue(`DELETE FROM jobledger.seal_parts WHERE seal = $1`, row.number) // left by a seal that was removed
			batch.Queue(closeSQL, row.number, row.root[:], row.note, row.entries)
		}
		if c.partStart == 0 {
			batch.Queue(`DELETE FROM jobledger.seal_parts WHERE seal = -1`)
		}
		if len(c.part) > 0 {
			batch.Queue(`INSERT INTO jobledger.seal_parts VALUES ($1, $2)`, c.partStart, c.part)
		}
		if c.handover != "" {
			batch.Queue(`INSERT INTO jobledger.seal_handovers SELECT count(*) + 1, $1 FROM jobledger.seal_handovers`, c.handover)
		}
		return tx.SendBatch(ctx, &batch).Close()
	})
}

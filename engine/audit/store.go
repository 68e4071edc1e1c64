package audit

import (
	"context"
	"embed"
	"errors"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"golang.org/x/mod/sumdb/tlog"

	"github.com/jobledger/jobledger/internal/pg/migrate"
)

//go:embed migrations
var migrations embed.FS

// Migrations returns the tables for seals.
func Migrations() migrate.Set { return migrate.Set{Name: "jobledger audit", Files: migrations} }

// store is the tables of seals. It checks nothing.
type store struct{ pool *pgxpool.Pool }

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
		       (SELECT string_agg(entries, ''::bytea ORDER BY start) FROM jobledger.seal_parts),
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
	err := s.pool.QueryRow(ctx, `SELECT root, note, entries FROM jobledger.seals WHERE number = $1`, number).Scan(&root, &row.note, &row.entries)
	if errors.Is(err, pgx.ErrNoRows) {
		err = nil
	}
	copy(row.root[:], root)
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
		if c.partStart == 0 {
			batch.Queue(`DELETE FROM jobledger.seal_parts`)
		}
		for _, row := range c.closed {
			batch.Queue(`INSERT INTO jobledger.seals VALUES ($1, $2, $3, $4)`, row.number, row.root[:], row.note, row.entries)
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

package postgres

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/ledger"
)

const pieceBytes = 1 << 20

// blobs is the ledger.Blobs in PostgreSQL. It never takes the log's lock. Its latest writes are checked after a failover.
type blobs struct{ db *DB }

// blobTx cannot outlive a frozen client for long, since others may wait for the same blob.
var blobTx = pgx.TxOptions{BeginQuery: `
	BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL idle_in_transaction_session_timeout = '30s';
	SELECT jobledger.commit_durably()`}

func (b blobs) Put(ctx context.Context, sha256 string, data io.Reader, holders []uuid.UUID) error {
	era := b.db.era()
	err := pgx.BeginTxFunc(ctx, b.db.pool, blobTx, func(tx pgx.Tx) error {
		// The row's lock keeps Release away until the holders are in.
		var number int64
		var pieces int
		err := tx.QueryRow(ctx, `
			INSERT INTO jobledger.blobs (sha256) VALUES ($1)
			ON CONFLICT (sha256) DO UPDATE SET at = now() RETURNING number, pieces`, sha256).Scan(&number, &pieces)
		if err == nil && pieces == 0 {
			err = writePieces(ctx, tx, sha256, data)
		}
		if err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `INSERT INTO jobledger.blob_holders SELECT unnest($1::uuid[]), $2 ON CONFLICT DO NOTHING`, holders, number)
		return err
	})
	if err == nil && len(holders) > 0 {
		err = b.db.wrote(era, sideWrite{Blob: sha256, Holder: holders[0]})
	}
	if err != nil {
		return fmt.Errorf("store a blob: %w", err)
	}
	return nil
}

func writePieces(ctx context.Context, tx pgx.Tx, sha256 string, data io.Reader) error {
	var plain bytes.Buffer
	for pieces := 0; ; pieces++ {
		plain.Reset()
		if _, err := io.CopyN(&plain, data, pieceBytes); err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if plain.Len() == 0 {
			_, err := tx.Exec(ctx, `UPDATE jobledger.blobs SET pieces = $2 WHERE sha256 = $1`, sha256, pieces)
			return err
		}
		stored, compressed := compress(plain.Bytes())
		if _, err := tx.Exec(ctx, `INSERT INTO jobledger.blob_pieces VALUES ($1, $2, $3, $4)`, sha256, pieces, stored, compressed); err != nil {
			return err
		}
	}
}

// Open reads the first piece at once, since most blobs have no other.
func (b blobs) Open(ctx context.Context, sha256 string) (io.Reader, error) {
	r := &blobReader{sha256: sha256, fetch: func(number int) (p blobPiece, _ error) {
		err := b.db.pool.QueryRow(ctx, `SELECT data, compressed FROM jobledger.blob_pieces WHERE sha256 = $1 AND piece = $2`, sha256, number).
			Scan(&p.data, &p.compressed)
		return p, err
	}}
	err := b.db.pool.QueryRow(ctx, `
		SELECT b.pieces, p.data, p.compressed IS TRUE FROM jobledger.blobs b
		LEFT JOIN jobledger.blob_pieces p ON p.sha256 = b.sha256 AND p.piece = 0 AND b.pieces > 0
		WHERE b.sha256 = $1`, sha256).Scan(&r.pieces, &r.unread.data, &r.unread.compressed)
	if err != nil {
		return nil, blobError(sha256, err)
	}
	if r.unread.data != nil {
		r.next = 1
	}
	return r, nil
}

func blobError(sha256 string, err error) error {
	if errors.Is(err, pgx.ErrNoRows) {
		err = ledger.ErrNoContent
	}
	return fmt.Errorf("read the blob %s: %w", sha256, err)
}

// blobPiece is a row of blob_pieces, or what is left to read of it.
type blobPiece struct {
	data       []byte
	compressed bool
}

// blobReader holds no connection between pieces, so a slow download costs the database nothing.
type blobReader struct {
	sha256       string
	fetch        func(number int) (blobPiece, error)
	next, pieces int
	unread       blobPiece
}

func (r *blobReader) Read(p []byte) (int, error) {
	if len(r.unread.data) == 0 {
		if r.next >= r.pieces {
			return 0, io.EOF
		}
		next, err := r.fetch(r.next)
		if err != nil {
			return 0, blobError(r.sha256, err)
		}
		r.unread = next
		r.next++
	}
	if r.unread.compressed {
		plain, err := decompress(r.unread.data, pieceBytes, p)
		if err != nil {
			return 0, blobError(r.sha256, err)
		}
		r.unread = blobPiece{data: plain}
	}
	n := copy(p, r.unread.data) // costs nothing if the piece was decompressed into p
	r.unread.data = r.unread.data[n:]
	return n, nil
}

func (b blobs) Release(ctx context.Context, holders []uuid.UUID) error {
	if l := b.db.log.Load(); l != nil {
		l.tail.forgetHolders(holders)
	}
	err := pgx.BeginTxFunc(ctx, b.db.pool, blobTx, func(tx pgx.Tx) error {
		// Lock first: the last statement must see the holders that a concurrent Put adds.
		rows, _ := tx.Query(ctx, `
			SELECT number FROM jobledger.blobs
			WHERE number IN (SELECT blob FROM jobledger.blob_holders WHERE job = ANY ($1))
			ORDER BY sha256 FOR UPDATE`, holders)
		held, err := pgx.CollectRows(rows, pgx.RowTo[int64])
		if err != nil || len(held) == 0 {
			return err
		}
		if _, err := tx.Exec(ctx, `DELETE FROM jobledger.blob_holders WHERE job = ANY ($1)`, holders); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `
			DELETE FROM jobledger.blobs b
			WHERE number = ANY ($1) AND NOT EXISTS (SELECT FROM jobledger.blob_holders WHERE blob = b.number)`, held)
		return err
	})
	if err != nil {
		return fmt.Errorf("release blobs: %w", err)
	}
	return nil
}

package postgres

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
)

// sideTables is what jobs have in the database beside their commits, as housekeeping needs to see it.
type sideTables struct{ pool *pgxpool.Pool }

// SideTables returns the blobs' holders and the markers.
func (db *DB) SideTables() housekeeping.SideTables { return sideTables{db.pool} }

func (s sideTables) BlobsOf(ctx context.Context, jobs []uuid.UUID) ([]string, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT DISTINCT (SELECT sha256 FROM jobledger.blobs WHERE number = h.blob) FROM unnest($1::uuid[]) id,
		LATERAL (SELECT blob FROM jobledger.blob_holders WHERE job = id OFFSET 0) h ORDER BY 1`, jobs)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

func (s sideTables) HoldersOf(ctx context.Context, blobs []string) ([]uuid.UUID, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT DISTINCT h.job FROM unnest($1::text[]) wanted,
		LATERAL (SELECT job FROM jobledger.blob_holders WHERE blob = (SELECT jobledger.blob_number(wanted)) OFFSET 0) h ORDER BY 1`, blobs)
	return pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
}

func (s sideTables) ReleaseBlob(ctx context.Context, sha256 string, jobs []uuid.UUID) error {
	err := pgx.BeginTxFunc(ctx, s.pool, blobTx, func(tx pgx.Tx) error {
		// Lock first: the last statement must see the holders that a concurrent Put adds.
		var statements pgx.Batch
		statements.Queue(`SELECT FROM jobledger.blobs WHERE sha256 = $1 FOR UPDATE`, sha256)
		statements.Queue(`DELETE FROM jobledger.blob_holders WHERE blob = (SELECT jobledger.blob_number($1)) AND job = ANY ($2)`, sha256, jobs)
		statements.Queue(`DELETE FROM jobledger.blobs b WHERE sha256 = $1 AND NOT EXISTS (SELECT FROM jobledger.blob_holders WHERE blob = b.number)`, sha256)
		return tx.SendBatch(ctx, &statements).Close()
	})
	if err != nil {
		return fmt.Errorf("release a blob: %w", err)
	}
	return nil
}

func (s sideTables) Holders(ctx context.Context, after uuid.UUID, idle time.Duration) ([]uuid.UUID, error) {
	rows, _ := s.pool.Query(ctx, `
		SELECT job FROM jobledger.blob_holders h WHERE job > $1 GROUP BY job
		HAVING max((SELECT at FROM jobledger.blobs WHERE number = h.blob)) < now() - $2::interval ORDER BY job LIMIT 1000`, after, idle)
	return pgx.CollectRows(rows, pgx.RowTo[uuid.UUID])
}

func (s sideTables) DropMarkers(ctx context.Context, streams []string, jobs []uuid.UUID) error {
	_, err := s.pool.Exec(ctx, `
		DELETE FROM jobledger.markers WHERE stream = ANY ($1) AND (job IN (SELECT unnest($2::uuid[]))) IS TRUE`, streams, jobs)
	if err != nil {
		return fmt.Errorf("delete markers: %w", err)
	}
	return nil
}

func (s sideTables) LatestMarker(ctx context.Context) (at domain.Position, err error) {
	err = s.pool.QueryRow(ctx, `SELECT coalesce(max(started_at), 0) FROM jobledger.markers`).Scan(&at)
	return at, err
}

package history

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// What the catalog says must be durable before the live log lets go of anything.
var durably = pgx.TxOptions{BeginQuery: `
	BEGIN ISOLATION LEVEL READ COMMITTED;
	SET LOCAL idle_in_transaction_session_timeout = '30s';
	SET LOCAL plan_cache_mode = force_custom_plan;
	SELECT jobledger.commit_durably()`}

func (h *History) change(ctx context.Context, what string, work func(pgx.Tx) error) error {
	if err := pgx.BeginTxFunc(ctx, h.pool, durably, work); err != nil {
		return fmt.Errorf("%s: %w", what, err)
	}
	return nil
}

// exec is change for a single statement.
func (h *History) exec(ctx context.Context, what, sql string, args ...any) error {
	return h.change(ctx, what, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, sql, args...)
		return err
	})
}

// Index takes a file into the catalog, given the position of its JobsColdStored. Doing so again changes nothing.
func (h *History) Index(ctx context.Context, event domain.Position, f *File) error {
	return h.change(ctx, "catalogue the cold file "+f.File, func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `INSERT INTO jobledger.cold_files VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING`, int64(event), f.File, f.SHA256)
		if err != nil || tag.RowsAffected() == 0 {
			return err
		}
		added, err := addCommits(ctx, tx, addColdSQL, event, f.commits)
		if err != nil {
			return err
		}
		var sums []string
		var starts, lengths []int64
		for sum, at := range f.blobs {
			sums = append(sums, sum)
			starts = append(starts, at.start)
			lengths = append(lengths, at.length)
		}
		streams := map[string]bool{}
		for _, c := range f.commits {
			streams[c.Stream] = true
		}
		_, err = tx.Exec(ctx, `
			WITH blobs AS (
				INSERT INTO jobledger.cold_blobs SELECT sha256, $1, start, length
				FROM unnest($2::text[], $3::bigint[], $4::bigint[]) AS b (sha256, start, length)
			)
			UPDATE jobledger.cold_files SET live = $5, streams = CASE WHEN $5::integer > 0 THEN $6::text[] END WHERE position = $1`,
			int64(event), sums, starts, lengths, max(added-int64(f.Recovered), 0), slices.Sorted(maps.Keys(streams)))
		return err
	})
}

// Listed is a file as the catalog has it.
type Listed struct {
	Event        domain.Position // of its JobsColdStored
	Name, SHA256 string
	Live         int // how many of its commits the live log still has
}

// Files lists the catalog's files, oldest first.
func (h *History) Files(ctx context.Context) ([]Listed, error) {
	rows, _ := h.pool.Query(ctx, `SELECT position, name, sha256, live FROM jobledger.cold_files ORDER BY position`)
	return pgx.CollectRows(rows, pgx.RowToStructByPos[Listed])
}

// StreamsOf returns the streams of a file that has live commits.
func (h *History) StreamsOf(ctx context.Context, f Listed) (streams []string, err error) {
	err = h.pool.QueryRow(ctx, `SELECT streams FROM jobledger.cold_files WHERE position = $1`, int64(f.Event)).Scan(&streams)
	return streams, err
}

// Stored lists this ledger's files as the store has them. Without a store there are none.
func (h *History) Stored(ctx context.Context) ([]string, error) {
	if h.store == nil {
		return nil, nil
	}
	names, err := h.store.List(ctx, h.identity.String())
	return slices.DeleteFunc(names, func(name string) bool { return HeadOf(name) == 0 }), err
}

// Missing is the error for a file of the catalog that the store lacks.
func (h *History) Missing(name string) error {
	if h.store == nil {
		return ErrNoStore
	}
	return fmt.Errorf("the cold storage %s lacks %s: %w. Every node must see the same cold storage", h.store, name, ledger.ErrNoFile)
}

// Rewrite makes a file again, byte for byte, which it can while the database has all that was in it.
func (h *History) Rewrite(ctx context.Context, f Listed) error {
	rows, _ := h.pool.Query(ctx, `
		SELECT s.stream, p FROM jobledger.cold_files f JOIN jobledger.cold_streams s ON s.stream = ANY (f.streams),
			unnest(s.positions) p, jobledger.cold_commit(p) c JOIN jobledger.cold_blocks b ON b.id = c.block
		WHERE f.position = $1 AND b.event = $1 ORDER BY p`, int64(f.Event))
	refs, err := pgx.CollectRows(rows, pgx.RowToStructByPos[ledger.Ref])
	if err != nil {
		return err
	}
	rows, _ = h.pool.Query(ctx, `SELECT sha256 FROM jobledger.cold_blobs WHERE event = $1 ORDER BY start`, int64(f.Event))
	blobs, err := pgx.CollectRows(rows, pgx.RowTo[string])
	if err == nil {
		_, err = h.write(ctx, HeadOf(f.Name), refs, blobs, f.Name)
	}
	return err
}

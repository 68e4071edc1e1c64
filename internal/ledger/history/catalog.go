package history

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// pageRows is how many commits of the catalog are read or written at a time.
const pageRows = 5000

// coldHashBytes is how much of a cold commit's hash the catalog keeps. The seals have all of it.
const coldHashBytes = 16

// entriesSQL joins a query for cold commits and one for rows of forgotten_commits.
func entriesSQL(cold, forgotten string) string {
	return `
		SELECT position, '' COLLATE "C", uuid_send(hash), 0, block FROM (` + cold + `) c
		UNION ALL
		SELECT position, stream, hash, event, 0 FROM (` + forgotten + `) f
		ORDER BY 1`
}

var (
	entriesAtSQL = entriesSQL(
		`SELECT * FROM unnest($1::bigint[]) AS wanted (position), jobledger.cold_commit(position)`,
		`SELECT f.* FROM unnest($1::bigint[]) p, LATERAL (SELECT * FROM jobledger.forgotten_commits WHERE position = p LIMIT 1) f`)
	entriesBetweenSQL = entriesSQL(
		`SELECT * FROM jobledger.cold_commits($1, $2)`,
		`SELECT * FROM jobledger.forgotten_commits WHERE position > $1 AND position <= $2`)
	// The range is written so that only forgotten_commits_by_stream can serve it.
	entriesOfStreamSQL = entriesSQL(
		`SELECT * FROM jobledger.cold_positions($1, $2, $4) AS wanted (position), jobledger.cold_commit(position) WHERE position <= $3`,
		`SELECT * FROM jobledger.forgotten_commits WHERE (stream, position) > ($1, $2) AND (stream, position) <= ($1, $3)
		ORDER BY stream, position LIMIT $4`) + ` LIMIT $4`
)

// byIndex runs a query along an index, whatever the statistics say. One run of archive can take the catalog from
// empty to millions of rows, and a plan that scans or sorts the table for each page would make a walk quadratic.
func (h *History) byIndex(ctx context.Context, sql string, args, targets []any, each func() error) error {
	var statements pgx.Batch
	statements.Queue(`SELECT set_config('enable_seqscan', 'off', true), set_config('enable_bitmapscan', 'off', true), set_config('jit', 'off', true)`)
	statements.Queue(sql, args...).Query(func(rows pgx.Rows) error {
		_, err := pgx.ForEachRow(rows, targets, each)
		return err
	})
	if err := h.pool.SendBatch(ctx, &statements).Close(); err != nil {
		return fmt.Errorf("read the catalog of cold storage: %w", err)
	}
	return nil
}

// entries reads commits of the catalog, in order. The cold ones are still to be fetched, and until then have no Stream.
func (h *History) entries(ctx context.Context, sql string, args ...any) (entries []Entry, _ error) {
	var e Entry
	var hash []byte
	var block int32
	inBlock := map[int32][]int{} // indexes in entries
	err := h.byIndex(ctx, sql, args, []any{&e.Position, &e.Stream, &hash, &e.Event, &block}, func() error {
		e.Place = Forgotten
		if block != 0 {
			e.Place = Cold
			inBlock[block] = append(inBlock[block], len(entries))
		}
		e.hash = [32]byte{}
		copy(e.hash[:], hash)
		entries = append(entries, e)
		return nil
	})
	if err != nil || len(inBlock) == 0 {
		return entries, err
	}
	return entries, h.locate(ctx, entries, inBlock)
}

// locate tells cold entries where their blocks lie. Many share a block, so that is asked once for each.
func (h *History) locate(ctx context.Context, entries []Entry, inBlock map[int32][]int) error {
	var block int32
	var event domain.Position
	var key blockKey
	return h.byIndex(ctx, `
		SELECT id, event, start, length, coalesce((SELECT name FROM jobledger.cold_files WHERE position = event), '')
		FROM jobledger.cold_blocks WHERE id = ANY ($1)`,
		[]any{slices.Collect(maps.Keys(inBlock))}, []any{&block, &event, &key.start, &key.length, &key.file}, func() error {
			for _, i := range inBlock[block] {
				entries[i].Event = event
				entries[i].File = key.file
				entries[i].at = key.span
			}
			return nil
		})
}

// pageEnd returns how far, up to through, the catalog has no more than about pageRows commits after a position.
func (h *History) pageEnd(ctx context.Context, after, through domain.Position) (end domain.Position, _ error) {
	if through-after <= pageRows {
		return through, nil
	}
	err := h.byIndex(ctx, `
		SELECT least($2::bigint, $3::bigint + least(
			(SELECT min(first) FROM jobledger.cold_ranges WHERE first > $1),
			(SELECT min(position) FROM jobledger.forgotten_commits WHERE position > $1)))`,
		[]any{int64(after), int64(through), pageRows}, []any{&end}, func() error { return nil })
	return end, err
}

// Catalogued returns those of the positions that are in a file or forgotten, whether or not they are
// still live. It reads no file, so the entries have no Records, and only forgotten ones have a Stream.
func (h *History) Catalogued(ctx context.Context, positions []domain.Position) (map[domain.Position]*Entry, error) {
	keys := make([]int64, len(positions))
	for i, position := range positions {
		keys[i] = int64(position)
	}
	entries, err := h.entries(ctx, entriesAtSQL, keys)
	if err != nil {
		return nil, err
	}
	found := make(map[domain.Position]*Entry, len(entries))
	for i := range entries {
		found[entries[i].Position] = &entries[i]
	}
	return found, nil
}

// Unlisted returns those of some cold entries that the catalog does not list under their stream, and that a read of the stream would miss.
func (h *History) Unlisted(ctx context.Context, cold []*Entry) (unlisted []*Entry, _ error) {
	if len(cold) == 0 {
		return nil, nil
	}
	streams, positions := make([]string, len(cold)), make([]int64, len(cold))
	for i, e := range cold {
		streams[i], positions[i] = e.Stream, int64(e.Position)
	}
	var index int
	err := h.byIndex(ctx, `
		SELECT i - 1 FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS c (name, at, i)
		WHERE (SELECT at = ANY (positions) FROM jobledger.cold_streams WHERE stream = name COLLATE "C" AND last >= at ORDER BY last LIMIT 1) IS NOT TRUE`,
		[]any{streams, positions}, []any{&index}, func() error {
			unlisted = append(unlisted, cold[index])
			return nil
		})
	return unlisted, err
}

// Is reports whether an entry of the catalog stands for a commit.
func (e *Entry) Is(c *ledger.Commit) bool { return e.hasHash(c.Hash()) }

func (e *Entry) hasHash(hash [32]byte) bool {
	if e.Place == Forgotten {
		return e.hash == hash
	}
	return bytes.Equal(e.hash[:coldHashBytes], hash[:coldHashBytes])
}

// NotCatalogued returns the SQL condition that a commit is neither in a cold file nor forgotten. Position is an expression.
func NotCatalogued(position string) string {
	return `(SELECT block FROM jobledger.cold_commit(` + position + `)) IS NULL
		AND (SELECT event FROM jobledger.forgotten_commits WHERE position = ` + position + `) IS NULL`
}

// uncatalogued begins a statement with those of the given commits that the catalog lacks.
var uncatalogued = `
	WITH c AS (
		SELECT *, $1::bigint AS event
		FROM unnest($2::bigint[], $3::bigint[], $4::integer[], $5::uuid[], $6::bytea[], $7::text[]) AS given (at, start, length, job, hash, stream)
		WHERE ` + NotCatalogued("at") + `
	)`

// The statements for addCommits. Each returns how many it added.
var (
	addColdSQL = uncatalogued + `
		SELECT count(*), jobledger.add_cold_commits(
			array_agg(at), array_agg(event), array_agg(start), array_agg(length), array_agg(job), array_agg(hash), array_agg(stream)) FROM c`
	addForgottenSQL = uncatalogued + `, added AS (INSERT INTO jobledger.forgotten_commits SELECT at, event, job, hash, stream FROM c)
		SELECT count(*), NULL FROM c`
)

// addCommits catalogues commits under the event at a position. A commit that is there already keeps its place.
func addCommits(ctx context.Context, tx pgx.Tx, sql string, event domain.Position, commits []filed) (added int64, _ error) {
	_, err := tx.Exec(ctx, `
		SELECT pg_advisory_xact_lock(hashtext('jobledger'), hashtext('cold catalog'));
		SET LOCAL enable_seqscan = off; SET LOCAL jit = off`)
	if err != nil {
		return 0, err
	}
	for some := range slices.Chunk(commits, pageRows) {
		var positions, starts, lengths pgtype.FlatArray[int64]
		var jobs pgtype.FlatArray[pgtype.UUID]
		var hashes pgtype.FlatArray[[]byte]
		var streams pgtype.FlatArray[string]
		for i := range some {
			c := &some[i]
			positions = append(positions, int64(c.Position))
			starts = append(starts, c.at.start)
			lengths = append(lengths, c.at.length)
			jobs = append(jobs, pgtype.UUID{Bytes: c.job, Valid: c.job != uuid.Nil})
			hashes, streams = append(hashes, c.hash[:]), append(streams, c.Stream)
		}
		var n int64
		if err := tx.QueryRow(ctx, sql, int64(event), positions, starts, lengths, jobs, hashes, streams).Scan(&n, nil); err != nil {
			return 0, err
		}
		added += n
	}
	return added, nil
}

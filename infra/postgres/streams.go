package postgres

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/ledger"
)

// ReadStreams is ledger.StreamsReader.
func (l *commitLog) ReadStreams(ctx context.Context, after []ledger.Ref, limit int) ([][]ledger.Commit, error) {
	if l.open.Err() != nil {
		return nil, ledger.ErrClosed
	}
	streams, positions, places := make([]string, len(after)), make([]int64, len(after)), make(map[string]int, len(after))
	for i, ref := range after {
		streams[i], positions[i], places[ref.Stream] = ref.Stream, int64(ref.Position), i
	}
	var commits []ledger.Commit
	var full bool
	var statements pgx.Batch
	statements.Queue(byIndexSQL)
	statements.Queue(`
		SELECT c.* FROM unnest($1::text[], $2::bigint[]) AS wanted (s, p), LATERAL (
			SELECT `+commitColumns+` FROM jobledger.commits
			WHERE (stream, position) > (wanted.s, wanted.p) AND stream <= wanted.s ORDER BY stream, position LIMIT $3
		) c`, streams, positions, limit).Query(func(rows pgx.Rows) (err error) {
		commits, full, err = scanCommits(rows)
		return err
	})
	if err := l.pool.SendBatch(ctx, &statements).Close(); err != nil {
		return nil, fmt.Errorf("read %d streams: %w", len(after), err)
	}
	if full {
		return nil, nil
	}
	slices.SortFunc(commits, func(a, b ledger.Commit) int { return cmp.Compare(a.Position, b.Position) })
	pages := make([][]ledger.Commit, len(after))
	for _, c := range commits {
		pages[places[c.Stream]] = append(pages[places[c.Stream]], c)
	}
	return pages, nil
}

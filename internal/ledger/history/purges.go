package history

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Trace is what a commit leaves behind when it is forgotten.
type Trace struct {
	ledger.Ref
	Hash [32]byte
	Job  uuid.UUID // that it creates
}

// Forget records the traces of a purge's forgotten commits, all or none.
func (h *History) Forget(ctx context.Context, purge domain.Position, traces []Trace) error {
	commits := make([]filed, len(traces))
	for i, t := range traces {
		commits[i] = filed{Ref: t.Ref, hash: t.Hash, job: t.Job}
	}
	return h.change(ctx, "record the forgotten commits", func(tx pgx.Tx) error {
		_, err := addCommits(ctx, tx, addForgottenSQL, purge, commits)
		return err
	})
}

// Purged returns the position of the latest JobsPurged that was carried out to its end.
func (h *History) Purged(ctx context.Context) (at domain.Position, err error) {
	err = h.pool.QueryRow(ctx, `SELECT position FROM jobledger.purge_progress`).Scan(&at)
	return at, err
}

// EndPurge notes that the JobsPurged at a position has been carried out. Doing so again changes nothing.
func (h *History) EndPurge(ctx context.Context, at domain.Position, purge *domain.JobsPurged) error {
	var names, remaining []string
	var counts []int
	for _, file := range purge.Files {
		names, counts = append(names, file.File), append(counts, file.Commits)
	}
	for _, cut := range purge.Cuts {
		if cut.More {
			remaining = append(remaining, cut.Stream)
		}
	}
	return h.change(ctx, "note the end of a purge", func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `UPDATE jobledger.purge_progress SET position = $1 WHERE position < $1`, int64(at))
		if err != nil || tag.RowsAffected() == 0 {
			return err
		}
		_, err = tx.Exec(ctx, `
			WITH remaining AS (INSERT INTO jobledger.purge_remainders SELECT unnest($3::text[]) ON CONFLICT DO NOTHING)
			UPDATE jobledger.cold_files f SET live = live - p.commits, streams = CASE WHEN live > p.commits THEN streams END
			FROM unnest($1::text[], $2::integer[]) AS p (name, commits) WHERE f.name = p.name COLLATE "C"`, names, counts, remaining)
		return err
	})
}

// Remainders lists, a page at a time, the streams in which a purge left commits that no job may lead back to.
func (h *History) Remainders(ctx context.Context, after string) ([]string, error) {
	rows, _ := h.pool.Query(ctx, `SELECT stream FROM jobledger.purge_remainders WHERE stream > $1 ORDER BY stream LIMIT $2`, after, pageRows)
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// SetRemainders adds some streams to that list and removes others.
func (h *History) SetRemainders(ctx context.Context, add, remove []string) error {
	return h.exec(ctx, "note what a purge left", `
		WITH added AS (INSERT INTO jobledger.purge_remainders SELECT unnest($1::text[]) ON CONFLICT DO NOTHING)
		DELETE FROM jobledger.purge_remainders WHERE stream = ANY ($2)`, add, remove)
}

// ForgottenJobs returns those of the jobs that were forgotten, each with the position of
// the JobsPurged that lists it. Their blobs are gone, though events of theirs may be left.
func (h *History) ForgottenJobs(ctx context.Context, jobs []uuid.UUID) (map[uuid.UUID]domain.Position, error) {
	forgotten := map[uuid.UUID]domain.Position{}
	var job [16]byte
	var purge domain.Position
	err := h.byIndex(ctx, `
		SELECT c.* FROM unnest($1::uuid[]) id,
		LATERAL (SELECT job, event FROM jobledger.forgotten_commits WHERE job = id LIMIT 1) c`, []any{jobs}, []any{&job, &purge}, func() error {
		forgotten[job] = purge
		return nil
	})
	return forgotten, err
}

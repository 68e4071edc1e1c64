package jobs

import (
	"context"
	"fmt"
	"maps"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// writeFlows adds the links of the jobs that commits create, and keeps the list of follow-ups that do not exist yet.
// Touched is the jobs that the commits changed. A batch without flows and copies costs no statement.
func writeFlows(ctx context.Context, tx pgx.Tx, r *rows, commits []domain.Commit, touched []*job) error {
	if err := writeLinks(ctx, tx, r, commits); err != nil {
		return err
	}
	if err := countIgnored(touched).write(ctx, tx); err != nil {
		return err
	}
	awaited := map[uuid.UUID]domain.Position{}
	for _, j := range touched {
		for i := 0; j.followUps != nil && i < j.followUps.Count; i++ {
			awaited[j.followUps.ID(i)] = j.Position
		}
	}
	// A rebuild never sees the creation of a follow-up that was forgotten, but only the purge.
	arrived := Forgotten(commits)
	for o := range origins(commits) {
		if o.fact.Parent != uuid.Nil {
			arrived = append(arrived, o.event.Job)
		}
	}
	var stored [][16]byte
	for _, id := range arrived {
		if awaited[id] == 0 {
			stored = append(stored, id)
		}
		delete(awaited, id)
	}
	if len(stored) > 0 {
		if _, err := tx.Exec(ctx, `DELETE FROM awaited_follow_ups WHERE id = ANY ($1)`, stored); err != nil {
			return fmt.Errorf("write awaited_follow_ups: %w", err)
		}
	}
	return copyRows(ctx, tx, r, "awaited_follow_ups", maps.Keys(awaited), func(r *rows, id uuid.UUID) error {
		r.begin(2).uuid(id).position(awaited[id])
		return nil
	})
}

func writeLinks(ctx context.Context, tx pgx.Tx, r *rows, commits []domain.Commit) error {
	var copies []int64
	for o := range origins(commits) {
		if o.fact.CopyOf != uuid.Nil {
			copies = append(copies, int64(o.commit.Position))
		}
	}
	if err := copyRows(ctx, tx, r, "job_links", origins(commits), linkRow); err != nil {
		return err
	}
	if err := countLinked(commits).write(ctx, tx); err != nil {
		return err
	}
	return findOriginals(ctx, tx, copies)
}

func linkRow(r *rows, o origin) error {
	if f := o.fact; f.Origin != uuid.Nil || f.CopyOf != uuid.Nil {
		r.begin(8).position(o.commit.Position).int4(f.Depth).uuid(o.event.Job).
			optionalID(f.Parent).optionalID(f.Origin).optionalID(f.CopyOf).optionalID(f.CopyOf)
		if f.CopyOf == uuid.Nil {
			r.text(f.ParentType)
		} else {
			r.null()
		}
	}
	return nil
}

// findOriginals follows the chains of the copies at some positions back to their beginnings.
func findOriginals(ctx context.Context, tx pgx.Tx, copies []int64) (err error) {
	for len(copies) > 0 {
		moved, _ := tx.Query(ctx, `
			UPDATE job_links c SET original = earlier.original FROM job_links earlier
			WHERE c.position = ANY ($1) AND earlier.id = c.original AND earlier.original IS NOT NULL AND earlier.position < c.position
			RETURNING c.position`, copies)
		if copies, err = pgx.CollectRows(moved, pgx.RowTo[int64]); err != nil {
			return fmt.Errorf("find the originals of copies: %w", err)
		}
	}
	return nil
}

// unlink removes the links and counts of jobs that are about to be forgotten. A chain of copies breaks at such a job, as it does for a rebuild.
func unlink(ctx context.Context, tx pgx.Tx, ids [][16]byte) error {
	if err := uncountFlows(ctx, tx, ids); err != nil {
		return err
	}
	reset, _ := tx.Query(ctx, `
		WITH gone AS (
			DELETE FROM job_links WHERE position = ANY (ARRAY(SELECT position FROM job_origins WHERE id = ANY ($1))) RETURNING original
		)
		UPDATE job_links SET original = copy_of
		WHERE original = ANY (ARRAY(SELECT original FROM gone)) AND id NOT IN (SELECT unnest($1::uuid[])) RETURNING position`, ids)
	copies, err := pgx.CollectRows(reset, pgx.RowTo[int64])
	if err != nil {
		return err
	}
	return findOriginals(ctx, tx, copies)
}

func (r *rows) position(at domain.Position) *rows {
	if at == 0 {
		return r.null()
	}
	return r.int8(int64(at))
}

func (r *rows) optionalID(id uuid.UUID) *rows {
	if id == uuid.Nil {
		return r.null()
	}
	return r.uuid(id)
}

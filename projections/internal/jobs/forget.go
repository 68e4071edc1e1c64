package jobs

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/internal/generations"
	"github.com/jobledger/jobledger/projections/query"
)

// A rebuild that a purge overtook has seen only a job's beginning, so it may be in either table.
const forgetSQL = `
	WITH origins AS (
		DELETE FROM job_origins WHERE id = ANY ($1)
		RETURNING position, created_at, type, coalesce(queues, ARRAY[queue]) AS queues, attributes
	), finished AS (
		DELETE FROM jobs_finished WHERE position = ANY (ARRAY(SELECT position FROM origins)) RETURNING position, state, node
	), unfinished AS (
		DELETE FROM jobs_unfinished WHERE position = ANY (ARRAY(SELECT position FROM origins)) RETURNING position, state, node
	)
	SELECT position, created_at, type, queues, attributes, state, coalesce(node, '')
	FROM origins FULL JOIN (SELECT * FROM finished UNION ALL SELECT * FROM unfinished) s USING (position)
	WHERE num_nulls(type, state) = 0`

// Forgotten returns the jobs that purges among the commits forgot.
func Forgotten(commits []domain.Commit) (ids [][16]byte) {
	for i := range commits {
		if commits[i].Stream != domain.PurgeStream {
			continue
		}
		if purge, ok := commits[i].Events[0].Fact.(*domain.JobsPurged); ok {
			for _, id := range purge.Forgotten {
				ids = append(ids, id)
			}
		}
	}
	return ids
}

// forget removes every trace of forgotten jobs, so that the tables are as a rebuild makes them, which never sees those jobs.
func (f *fold) forget(ctx context.Context, tx pgx.Tx, ids [][16]byte) error {
	if len(ids) == 0 {
		return nil
	}
	for _, id := range ids {
		delete(f.jobs, id)
		delete(f.parked.jobs, id)
	}
	if err := f.remove(ctx, tx, ids); err != nil {
		return fmt.Errorf("forget jobs: %w", err)
	}
	return nil
}

func (f *fold) remove(ctx context.Context, tx pgx.Tx, ids [][16]byte) error {
	if f.bulk {
		var seen bool
		err := f.index(ctx, tx)
		if err == nil {
			err = tx.QueryRow(ctx, `SELECT EXISTS (SELECT FROM job_origins WHERE id = ANY ($1))`, ids).Scan(&seen)
		}
		if err == nil && seen {
			err = generations.ErrNotBulkLoadable
		}
		return err
	}
	if err := unlink(ctx, tx, ids); err != nil {
		return err
	}
	c := newChanges(false)
	var terms, places keys
	var blocked []string
	rows, _ := tx.Query(ctx, forgetSQL, ids)
	defer rows.Close()
	for rows.Next() {
		var j job
		var attributes map[string]string
		if err := rows.Scan(&j.Position, &j.createdAt, &j.Type, &j.Queues, &attributes, &j.State, &j.Node); err != nil {
			return err
		}
		c.count(&j, -1)
		for _, value := range attributes {
			terms.add(query.Term(value), j.Position)
		}
		c.tally(j.Queues, -1, 0)
		if j.IsUnit() {
			for _, name := range j.Queues {
				places.add(name, j.Position)
			}
		}
		if !j.State.Finished() {
			c.tally(j.Queues, 0, -1)
		}
		if j.State.Blocking() {
			blocked = append(blocked, j.Queues...)
		}
	}
	if err := rows.Err(); err != nil || len(c.queues) == 0 {
		return err
	}
	var statements pgx.Batch
	c.writeCounts(&statements)
	c.writeQueues(&statements)
	terms.remove(&statements, "job_terms", "term")
	places.remove(&statements, "job_places", "queue")
	statements.Queue(`DELETE FROM queues WHERE name = ANY ($1) AND jobs = 0`, slices.Collect(maps.Keys(c.queues)))
	if len(blocked) > 0 {
		statements.Queue(`
			UPDATE queues q SET (cause, blocked_at) = (
				SELECT u.cause, u.blocked_at FROM jobs_unfinished u
				WHERE u.cause IS NOT NULL AND (u.queue = q.name OR q.name = ANY (u.queues)) ORDER BY u.position LIMIT 1
			) WHERE name = ANY ($1)`, blocked)
	}
	return tx.SendBatch(ctx, &statements).Close()
}

// keys is rows of a table whose key is a text and a position.
type keys struct {
	texts     []string
	positions []int64
}

func (k *keys) add(text string, position domain.Position) {
	k.texts, k.positions = append(k.texts, text), append(k.positions, int64(position))
}

func (k *keys) remove(statements *pgx.Batch, table, column string) {
	if len(k.texts) > 0 {
		statements.Queue(`
			DELETE FROM `+table+` WHERE ctid = ANY (ARRAY(
				SELECT (SELECT ctid FROM `+table+` WHERE `+column+` = k.text COLLATE "C" AND position = k.position)
				FROM unnest($1::text[], $2::bigint[]) AS k (text, position)))`, k.texts, k.positions)
	}
}

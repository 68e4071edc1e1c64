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
		DELETE FROM job_origins o WHERE id = ANY ($1)
		RETURNING position, created_at, type, coalesce(queues, ARRAY[queue]) AS queues, ` + query.AttributesColumn + `, more_values, truncated
	), finished AS (
		DELETE FROM jobs_finished WHERE position = ANY (ARRAY(SELECT position FROM origins)) RETURNING position, state, node
	), unfinished AS (
		DELETE FROM jobs_unfinished WHERE position = ANY (ARRAY(SELECT position FROM origins)) RETURNING position, state, node
	)
	SELECT position, created_at, type, queues, attributes, more_values, truncated, state, coalesce(node, '')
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
	var terms []termRow
	var places placeKeys
	var blocked []string
	rows, _ := tx.Query(ctx, forgetSQL, ids)
	defer rows.Close()
	for rows.Next() {
		var j job
		var index domain.Index
		if err := rows.Scan(&j.Position, &j.createdAt, &j.Type, &j.Queues, &index.Attributes, &index.MoreValues, &index.Truncated, &j.State, &j.Node); err != nil {
			return err
		}
		c.count(&j, -1)
		terms = appendTerms(terms, j.Position, index, inlineNames{}) // those that job_terms lacks are passed over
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
	removeTerms(&statements, terms)
	places.remove(&statements)
	statements.Queue(`DELETE FROM queues WHERE name = ANY ($1) AND jobs = 0`, slices.Collect(maps.Keys(c.queues)))
	if len(blocked) > 0 {
		statements.Queue(`
			UPDATE queues q SET (cause, blocked_at, caused_at) = (
				SELECT u.cause, u.blocked_at, u.caused_at FROM jobs_unfinished u
				WHERE u.cause IS NOT NULL AND (u.queue = q.name OR q.name = ANY (u.queues)) ORDER BY u.position LIMIT 1
			) WHERE name = ANY ($1)`, blocked)
	}
	return tx.SendBatch(ctx, &statements).Close()
}

// placeKeys is rows of job_places.
type placeKeys struct {
	queues    []string
	positions []int64
}

func (k *placeKeys) add(queue string, position domain.Position) {
	k.queues, k.positions = append(k.queues, queue), append(k.positions, int64(position))
}

func (k *placeKeys) remove(statements *pgx.Batch) {
	if len(k.queues) > 0 {
		statements.Queue(`
			DELETE FROM job_places WHERE ctid = ANY (ARRAY(
				SELECT (SELECT ctid FROM job_places WHERE queue = k.queue COLLATE "C" AND position = k.position)
				FROM unnest($1::text[], $2::bigint[]) AS k (queue, position)))`, k.queues, k.positions)
	}
}

package jobs

import (
	"context"
	"maps"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// writeUnfinished replaces a changed job's row by deleting it and copying in a new one. That
// costs no more than an update of indexed columns, and needs no join for a planner to get wrong.
// If more commits follow in the transaction, it postpones what those are likely to change again.
func (f *fold) writeUnfinished(ctx context.Context, tx pgx.Tx, c *changes, more bool) error {
	f.postponed.addJobs(c.jobs)
	if more {
		c.queues = f.postponed.keepQueues(c.queues)
	}
	var statements pgx.Batch
	deleteUnfinished(&statements, c.replaced)
	c.writeCounts(&statements)
	c.writeQueues(&statements)
	c.writePlaces(&statements)
	if statements.Len() > 0 {
		if err := tx.SendBatch(ctx, &statements).Close(); err != nil {
			return err
		}
	}
	for _, j := range c.jobs {
		if j.State.Finished() {
			f.release(j)
		}
	}
	if more {
		return nil
	}
	jobs := f.postponed.end()
	if err := copyRows(ctx, tx, &f.rows, "jobs_unfinished", slices.Values(jobs), c.unfinishedRow); err != nil {
		return err
	}
	for _, j := range jobs {
		if f.parked.add(j) {
			f.release(j)
		}
	}
	f.trim()
	return nil
}

// longRun is how many positions in a row are worth a statement of their own, which spares a search of the index for each.
const longRun = 64

func deleteUnfinished(statements *pgx.Batch, positions []int64) {
	slices.Sort(positions)
	var scattered pgtype.FlatArray[int64]
	for len(positions) > 0 {
		n := 1
		for n < len(positions) && positions[n] == positions[n-1]+1 {
			n++
		}
		if n >= longRun {
			statements.Queue(`DELETE FROM jobs_unfinished WHERE position BETWEEN $1 AND $2`, positions[0], positions[n-1])
		} else {
			scattered = append(scattered, positions[:n]...)
		}
		positions = positions[n:]
	}
	if len(scattered) > 0 {
		statements.Queue(`DELETE FROM jobs_unfinished WHERE position = ANY ($1)`, scattered)
	}
}

func (c *changes) unfinishedRow(r *rows, j *job) (err error) {
	j.hasRow = !c.bulk || !j.fresh()
	if !j.hasRow {
		return nil
	}
	var detail []byte
	if !j.Plain() {
		if detail, err = json.Marshal(&j.Job); err != nil {
			return err
		}
	}
	r.begin(30).int8(int64(j.Position)).int8(int64(j.last)).int8(int64(j.log)).int8(int64(j.EditedAt)).
		int8(j.PayloadSize).time(j.startedAt).int4(j.Attempt).int4(j.Uncounted).int4(j.Edits).
		text(string(j.State)).optional(j.Node).optional(j.Summary).int8s(j.trail).time(j.finishedAt).
		time(j.createdAt).uuid(j.ID).int4(int(domain.QueueSlot(j.Queues[0]))).text(j.Type).queues(j.Queues).
		time(j.blockedAt).optional(j.cause).optional(string(detail)).optional(j.Error).
		bool(!j.NotBefore.IsZero()).uuids(j.DependsOn).bool(j.ArchiveRequest != nil).position(j.sent).priority(j.Priority)
	r.time(j.causedAt)
	return nil
}

func (c *changes) writeCounts(statements *pgx.Batch) {
	sums := map[countKey]int64{}
	for key, n := range c.counts {
		for span, start := range periodsOf(key.start) {
			key.span, key.start = span, start
			sums[key] += n
		}
	}
	var spans, starts, jobs, emptied []int64
	var types, states, nodes []string
	for key, n := range sums {
		if n == 0 {
			continue
		}
		spans, starts, jobs = append(spans, key.span), append(starts, key.start), append(jobs, n)
		types, states, nodes = append(types, WithoutNUL(key.jobType)), append(states, string(key.state)), append(nodes, WithoutNUL(key.node))
		if n < 0 {
			emptied = append(emptied, key.start)
		}
	}
	if len(spans) > 0 {
		statements.Queue(`
			INSERT INTO job_counts AS c
			SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::text[], $5::text[], $6::text[])
			ON CONFLICT (span, start, type, state, node) DO UPDATE SET jobs = c.jobs + excluded.jobs`,
			spans, starts, jobs, types, states, nodes)
	}
	if len(emptied) > 0 {
		statements.Queue(`DELETE FROM job_counts WHERE span = ANY ($1) AND start = ANY ($2) AND jobs = 0`, spans, emptied)
	}
}

// writeQueues names the cause only where it changes, so that all other updates leave the indexes alone.
func (c *changes) writeQueues(statements *pgx.Batch) {
	var names, reblocked, causes pgtype.FlatArray[string]
	var jobs, unfinished pgtype.FlatArray[int64]
	var since, caused []pgtype.Timestamptz
	for _, name := range slices.Sorted(maps.Keys(c.queues)) {
		q := c.queues[name]
		if q.jobs != 0 || q.unfinished != 0 {
			names, jobs, unfinished = append(names, name), append(jobs, q.jobs), append(unfinished, q.unfinished)
		}
		if q.reblocked {
			reblocked, causes = append(reblocked, name), append(causes, q.cause)
			since = append(since, pgtype.Timestamptz{Time: q.blockedAt, Valid: !q.blockedAt.IsZero()})
			caused = append(caused, pgtype.Timestamptz{Time: q.causedAt, Valid: !q.causedAt.IsZero()})
		}
	}
	if len(names) > 0 {
		statements.Queue(`
			INSERT INTO queues AS q (name, jobs, unfinished) SELECT * FROM unnest($1::text[], $2::bigint[], $3::bigint[])
			ON CONFLICT (name) DO UPDATE SET jobs = q.jobs + excluded.jobs, unfinished = q.unfinished + excluded.unfinished`,
			names, jobs, unfinished)
	}
	if len(reblocked) > 0 {
		statements.Queue(`
			INSERT INTO queues SELECT name, 0, 0, nullif(cause, ''), blocked_at, caused_at
			FROM unnest($1::text[], $2::text[], $3::timestamptz[], $4::timestamptz[]) AS b (name, cause, blocked_at, caused_at)
			ON CONFLICT (name) DO UPDATE SET cause = excluded.cause, blocked_at = excluded.blocked_at, caused_at = excluded.caused_at`,
			reblocked, causes, since, caused)
	}
}

func (c *changes) writePlaces(statements *pgx.Batch) {
	var queues []string
	var positions, ends []int64
	var further []bool
	for _, j := range c.jobs {
		if !j.IsUnit() {
			continue
		}
		ended := int64(query.NotEnded)
		if j.State.Finished() {
			ended = int64(j.last)
		}
		for i, queue := range j.Queues {
			queues, positions, further, ends = append(queues, queue), append(positions, int64(j.Position)), append(further, i > 0), append(ends, ended)
		}
	}
	if len(queues) > 0 {
		statements.Queue(`
			INSERT INTO job_places AS p SELECT * FROM unnest($1::text[], $2::bigint[], $3::boolean[], $4::bigint[])
			ON CONFLICT (queue, position) DO UPDATE SET ended = excluded.ended WHERE p.ended <> excluded.ended`,
			queues, positions, further, ends)
	}
}

package activity

import (
	"context"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/internal/jobs"
	"github.com/jobledger/jobledger/projections/query"
)

// changes is what a batch does to the tables.
type changes struct {
	periods map[periodKey]*query.Tally // by the second
	delays  map[uuid.UUID]time.Time
	due     [][16]byte // the jobs whose delays have ended
	actions []action
	// forgotten jobs lose their rows. The tallies name no job, and keep counting them until a rebuild.
	forgotten [][16]byte
	prune     time.Time // if it is set, the hour from which periods' ages are reckoned
}

type periodKey struct {
	span, start int64
	jobType     string
}

type action struct {
	commit *domain.Commit
	index  int
}

func tallyAt(periods map[periodKey]*query.Tally, key periodKey) *query.Tally {
	tally := periods[key]
	if tally == nil {
		tally = new(query.Tally)
		periods[key] = tally
	}
	return tally
}

func (c *changes) period(job jobs.Known, at time.Time) *query.Tally {
	return tallyAt(c.periods, periodKey{start: at.Unix(), jobType: job.Type})
}

// ran notes the length of an attempt that has ended.
func (c *changes) ran(job jobs.Known, at time.Time) *query.Tally {
	tally := c.period(job, at)
	if !job.StartedAt.IsZero() {
		tally.Run.Observe(at.UnixMicro() - job.StartedAt.UnixMicro())
	}
	return tally
}

func (c *changes) write(ctx context.Context, tx pgx.Tx) error {
	var statements pgx.Batch
	c.writePeriods(&statements)
	c.writeDelays(&statements)
	c.writeActions(&statements)
	if len(c.forgotten) > 0 {
		statements.Queue(`DELETE FROM job_delays WHERE id = ANY ($1)`, c.forgotten)
		statements.Queue(`DELETE FROM operator_actions WHERE (job_id IN (SELECT unnest($1::uuid[]))) IS TRUE`, c.forgotten)
	}
	if statements.Len() == 0 {
		return nil
	}
	return tx.SendBatch(ctx, &statements).Close()
}

func (c *changes) writePeriods(statements *pgx.Batch) {
	sums := map[periodKey]*query.Tally{}
	for key, tally := range c.periods {
		key.jobType = jobs.WithoutNUL(key.jobType)
		tallyAt(sums, periodKey{jobType: key.jobType}).Add(tally)
		for _, span := range query.ActivitySpans() {
			tallyAt(sums, periodKey{span.Seconds, key.start - key.start%span.Seconds, key.jobType}).Add(tally)
		}
	}
	for key, t := range sums {
		statements.Queue(`
			INSERT INTO job_activity AS a VALUES ($1, $2, $3, $4, $5, $6, $7::bigint, $8, $9, $10::bigint, $11, $12, $13)
			ON CONFLICT (span, start, type) DO UPDATE SET
				created = a.created + $3, succeeded = a.succeeded + $4, failed = a.failed + $5, archived = a.archived + $6,
				wait_sum = a.wait_sum + $7, wait_max = greatest(a.wait_max, $8),
				wait_buckets = ARRAY(SELECT x + y FROM unnest(a.wait_buckets, $9) AS b (x, y)),
				run_sum = a.run_sum + $10, run_max = greatest(a.run_max, $11),
				run_buckets = ARRAY(SELECT x + y FROM unnest(a.run_buckets, $12) AS b (x, y))`,
			key.span, key.start, t.Created, t.Succeeded, t.Failed, t.Archived,
			int64(t.Wait.Sum), t.Wait.Max, t.Wait.Buckets[:], int64(t.Run.Sum), t.Run.Max, t.Run.Buckets[:], key.jobType)
	}
	for _, span := range query.ActivitySpans() {
		if !c.prune.IsZero() && span.Kept > 0 {
			statements.Queue(`DELETE FROM job_activity WHERE span = $1 AND start < $2`, span.Seconds, c.prune.Add(-span.Kept).Unix())
		}
	}
}

func (c *changes) writeDelays(statements *pgx.Batch) {
	var ids [][16]byte
	var times []time.Time
	for id, at := range c.delays {
		ids, times = append(ids, id), append(times, at)
	}
	if len(ids) > 0 {
		statements.Queue(`INSERT INTO job_delays SELECT * FROM unnest($1::uuid[], $2::timestamptz[]) ON CONFLICT DO NOTHING`, ids, times)
	}
	if len(c.due) > 0 {
		statements.Queue(`DELETE FROM job_delays WHERE id = ANY ($1)`, c.due)
	}
}

func (c *changes) writeActions(statements *pgx.Batch) {
	var positions, numbers []int64
	var times []time.Time
	var ids []pgtype.UUID
	var streams, types, actors []string
	for _, a := range c.actions {
		e := a.commit.Events[a.index]
		positions = append(positions, int64(a.commit.Position))
		numbers = append(numbers, int64(a.index+1))
		times = append(times, a.commit.At)
		ids = append(ids, pgtype.UUID{Bytes: e.Job, Valid: e.Job != uuid.Nil})
		streams = append(streams, a.commit.Stream)
		types = append(types, e.Fact.EventType())
		actors = append(actors, jobs.WithoutNUL(e.Actor))
	}
	if len(positions) > 0 {
		statements.Queue(`
			INSERT INTO operator_actions
			SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::timestamptz[], $4::uuid[], $5::text[], $6::text[], $7::text[])`,
			positions, numbers, times, ids, streams, types, actors)
	}
}

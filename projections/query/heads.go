package query

import (
	"context"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/domain"
)

// Head is the first unfinished job of a queue.
type Head struct {
	Queue string
	// Job has no source, content type, attributes or error. It has its actor only if it was delayed.
	Job *Job
	// Waiting counts the queue's jobs that are due and neither run nor block. The head is one of them if that is true of it.
	Waiting  int64
	CausedAt time.Time // the head's first failure with its latest cause; zero if it has none since it was last restarted
}

// HeadFilter chooses queues. Those that wait for a delayed job or for another queue are always chosen.
type HeadFilter struct {
	All           bool
	Types, Queues []string // those whose head has one of the types, and those named
	// Only, unless it is empty, names the job types that count. Queues without an unfinished job
	// of these types are left out. Only then are blocked queues included; Stalls counts them all.
	Only []string
}

const (
	isTied    = `(queues IS NOT NULL OR depends_on IS NOT NULL)`
	unstarted = `state IN ('CREATED', 'QUEUED', 'DISPATCHED')`

	// delayedSQL finds the jobs whose time has not come. A job that was restarted has lost its delay.
	delayedSQL = `
		SELECT u.position, coalesce(u.queues, ARRAY[u.queue]) AS queues
		FROM jobledger.job_delays d JOIN jobledger.job_origins o USING (id) JOIN jobledger.jobs_unfinished u USING (position)
		WHERE d.run_at > now() AND u.is_delayed`

	// Each of the next three lists queues, with how many of their unfinished jobs are due and count.
	everyQueueSQL = `
		SELECT name, unfinished - coalesce(later.jobs, 0) AS due FROM jobledger.queues LEFT JOIN later USING (name)
		WHERE unfinished > 0 AND cause IS NULL`
	someQueuesSQL = `
		SELECT q.name, q.unfinished - coalesce(later.jobs, 0) AS due
		FROM (SELECT unnest($3::text[]) COLLATE "C" AS name
		      UNION SELECT name FROM later
		      UNION SELECT unnest(coalesce(queues, ARRAY[queue])) COLLATE "C" FROM jobledger.jobs_unfinished WHERE ` + isTied + `) wanted
		LEFT JOIN later USING (name), LATERAL (SELECT * FROM jobledger.queues WHERE name = wanted.name LIMIT 1) q
		WHERE q.cause IS NULL`
	queuesOfTypesSQL = `
		SELECT name COLLATE "C", count(*) AS due FROM jobledger.jobs_unfinished u, unnest(coalesce(queues, ARRAY[queue])) name
		WHERE type = ANY ($4) AND NOT EXISTS (SELECT FROM delayed WHERE position = u.position) GROUP BY 1`
)

// Heads hands over the heads of the chosen queues that have a job which is due, in no order.
// It looks up one job per queue, and in all queues only if the filter has All, Types or Only.
func (r *Reads) Heads(ctx context.Context, filter HeadFilter, each func(Head)) error {
	queues := someQueuesSQL
	switch {
	case len(filter.Only) > 0:
		queues = queuesOfTypesSQL
	case filter.All || len(filter.Types) > 0:
		queues = everyQueueSQL
	}
	return r.snapshot(ctx, func(tx pgx.Tx) error {
		rows, _ := tx.Query(ctx, `
			WITH delayed AS (`+delayedSQL+`),
			     later AS (SELECT name COLLATE "C", count(*) AS jobs FROM delayed, unnest(queues) name GROUP BY 1)
			SELECT q.name, q.due - (NOT `+unstarted+` AND (coalesce(cardinality($4::text[]), 0) = 0 OR type = ANY ($4)))::int,
			       id, position, type, coalesce(queues, ARRAY[queue]), state, payload_size, created_at, started_at, caused_at, coalesce(cause, ''), detail,
			       CASE WHEN is_delayed THEN (SELECT actor FROM jobledger.job_origins WHERE position = head.position LIMIT 1) END
			FROM (`+queues+`) q, LATERAL (SELECT * FROM jobledger.jobs_unfinished WHERE position = `+headOfQueue+` LIMIT 1) head
			WHERE q.due > 0 AND ($1 OR type = ANY ($2) OR q.name = ANY ($3) OR cause IS NOT NULL OR `+isTied+` OR is_delayed)`,
			filter.All, filter.Types, storableOrEmpty(filter.Queues), filter.Only)
		defer rows.Close()
		for rows.Next() {
			head, err := scanHead(rows)
			if err != nil {
				return err
			}
			each(head)
		}
		return rows.Err()
	})
}

func scanHead(row pgx.Row) (Head, error) {
	j := new(Job)
	head := Head{Job: j}
	var started, caused zeronull.Timestamptz
	var actor zeronull.Text
	var detail []byte
	err := row.Scan(&head.Queue, &head.Waiting, (*[16]byte)(&j.ID), &j.Position, &j.Type, &j.Queues, &j.State, &j.PayloadSize,
		&j.CreatedAt, &started, &caused, &j.Cause, &detail, &actor)
	if err == nil && detail != nil {
		err = json.Unmarshal(detail, &j.Job)
	}
	j.Actor, j.Error = string(actor), ""
	j.CreatedAt, j.AttemptAt = j.CreatedAt.UTC(), time.Time(started).UTC()
	head.CausedAt = time.Time(caused).UTC()
	return head, err
}

// Running is the running jobs of one type on one node.
type Running struct {
	Node, Type string
	Jobs       int
	LastStart  time.Time
}

// Running groups the running jobs by node and type.
func (r *Reads) Running(ctx context.Context) ([]Running, error) {
	return collect(ctx, r, pgx.RowToStructByPos[Running],
		`SELECT node, type, count(*), max(started_at) FROM jobledger.jobs_unfinished WHERE state = 'RUNNING' GROUP BY 1, 2`)
}

// AnyDelayed reports whether some job may be waiting for its time.
func (r *Reads) AnyDelayed(ctx context.Context) (bool, error) {
	return only(collect(ctx, r, pgx.RowTo[bool], `SELECT EXISTS (SELECT FROM jobledger.job_delays WHERE run_at > now())`))
}

// Lag returns the age of the oldest commit up to a head that the jobs and queues do not reflect yet.
func (r *Reads) Lag(ctx context.Context, head domain.Position, now time.Time) (time.Duration, error) {
	at, _, err := checkpoint(ctx, r.pool)
	if err != nil || at >= head {
		return 0, err
	}
	return r.lag(ctx, at, now)
}

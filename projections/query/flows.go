package query

import (
	"context"
	"math"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Links ties a job to others, which may have been forgotten. All are zero for a job that was simply submitted.
type Links struct {
	Parent   uuid.UUID // the job whose success made it, or made its original
	Origin   uuid.UUID // the first job of its flow
	Depth    int       // how many parents lie above it
	CopyOf   uuid.UUID // the job that it resubmits
	Original uuid.UUID // the job with which its chain of copies begins
}

const (
	linkColumns  = `l.parent, l.origin, coalesce(l.depth, 0), l.copy_of, l.original`
	awaitsColumn = `s.follow_ups IS NOT NULL AND (SELECT true FROM jobledger.awaited_follow_ups WHERE parent_position = s.position LIMIT 1) IS TRUE`
)

// nullID scans NULL as the zero id.
func nullID(id *uuid.UUID) *zeronull.UUID { return (*zeronull.UUID)(id) }

// Flow returns the id of the first job of the job's flow, which may be its own.
func (j *Job) Flow() uuid.UUID {
	if j.Origin == uuid.Nil {
		return j.ID
	}
	return j.Origin
}

// FlowJob is a job as a part of its flow.
type FlowJob struct {
	Links
	Flow     uuid.UUID // the first job of its flow, which may be itself
	ID       uuid.UUID
	Position domain.Position
	Type     string
	Queues   []string
	State    domain.State
	Summary  string // of its error
	Ignored  string
	Awaits   bool // it has succeeded, and not all of its follow-ups exist yet
	Copied   bool // its message has a later copy, by which it is judged

	FollowUps int // how many its success made
	Awaited   int // how many of those do not exist yet
}

// Open reports whether the job may still add jobs to its flow.
func (j *FlowJob) Open() bool { return j.Awaits || !j.State.Finished() }

// EachInFlows visits all jobs of some flows, flow by flow in the order given and oldest first, as they stood
// at the position that it returns. A flow is named by its first job. Forgotten jobs are left out.
// Visit is called while the rows are read, so it must be quick and ask nothing of the database.
func (r *Reads) EachInFlows(ctx context.Context, flows []uuid.UUID, visit func(FlowJob)) (asOf domain.Position, _ error) {
	err := r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		if asOf, _, err = checkpoint(ctx, tx); err != nil {
			return err
		}
		return eachInFlows(ctx, tx, flows, math.MaxInt32, visit)
	})
	return asOf, err
}

// eachInFlows visits the first limit jobs of some flows.
func eachInFlows(ctx context.Context, tx pgx.Tx, flows []uuid.UUID, limit int, visit func(FlowJob)) error {
	rows, _ := tx.Query(ctx, `
		SELECT member.flow, o.id, o.position, o.type, coalesce(o.queues, ARRAY[o.queue]), s.state, coalesce(s.error, ''), coalesce(s.ignored, ''),
		       coalesce(s.follow_ups, 0),
		       CASE WHEN s.follow_ups IS NULL THEN 0 ELSE (SELECT count(*) FROM jobledger.awaited_follow_ups WHERE parent_position = s.position) END,
		       (SELECT true FROM jobledger.job_links WHERE original = coalesce(l.original, o.id) AND position > o.position LIMIT 1) IS TRUE,
		       `+linkColumns+`
		FROM (
			SELECT flow, n, position FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (flow, n), LATERAL (
				SELECT position FROM jobledger.job_origins WHERE id = wanted.flow
				UNION ALL SELECT position FROM jobledger.job_links WHERE origin = wanted.flow OFFSET 0
			) found ORDER BY n, position LIMIT $2
		) member,
		LATERAL (SELECT * FROM jobledger.job_origins WHERE position = member.position LIMIT 1) o,
		LATERAL (SELECT * FROM jobledger.job_states WHERE position = o.position LIMIT 1) s
		LEFT JOIN LATERAL (SELECT * FROM jobledger.job_links WHERE position = s.position LIMIT 1) l ON true
		ORDER BY member.n, member.position`, rawIDs(flows), limit)
	var j FlowJob
	_, err := pgx.ForEachRow(rows, []any{
		nullID(&j.Flow), nullID(&j.ID), &j.Position, &j.Type, &j.Queues, &j.State, &j.Summary, &j.Ignored, &j.FollowUps, &j.Awaited, &j.Copied,
		nullID(&j.Parent), nullID(&j.Origin), &j.Depth, nullID(&j.CopyOf), nullID(&j.Original),
	}, func() error {
		j.Awaits = j.Awaited > 0
		visit(j)
		j.Queues = nil
		return nil
	})
	return err
}

// OpenParents returns the commits with the successes whose follow-ups did not all exist at the position asOf, oldest first.
func (r *Reads) OpenParents(ctx context.Context) (successes []ledger.Ref, asOf domain.Position, _ error) {
	err := r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		if asOf, _, err = checkpoint(ctx, tx); err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, `
			SELECT o.id, coalesce(o.queues, ARRAY[o.queue]), f.last_position
			FROM (SELECT DISTINCT parent_position FROM jobledger.awaited_follow_ups) a,
			LATERAL (SELECT * FROM jobledger.job_origins WHERE position = a.parent_position LIMIT 1) o,
			LATERAL (SELECT * FROM jobledger.jobs_finished WHERE position = o.position LIMIT 1) f
			ORDER BY f.last_position, o.position`)
		var parent domain.Job
		var success domain.Position
		_, err = pgx.ForEachRow(rows, []any{nullID(&parent.ID), &parent.Queues, &success}, func() error {
			successes = append(successes, ledger.Ref{Stream: parent.Stream(), Position: success})
			return nil
		})
		return err
	})
	return slices.Compact(successes), asOf, err
}

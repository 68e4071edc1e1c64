package query

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

// ReadFilter chooses reads of contents. Every field that is set must match.
type ReadFilter struct {
	Job   *uuid.UUID
	Actor string
}

// Noted returns the job as a reading names it.
func (j *Job) Noted() reading.Job { return reading.Job{ID: j.ID, Type: j.Type, Position: j.Position} }

// ContentReads lists who has read which contents, newest first. A caller who is
// limited to job types must name a job, and learns only what each read says of that one.
func (v Visible) ContentReads(ctx context.Context, filter ReadFilter, paging Paging) (none Page[Event], _ error) {
	if err := v.caller.Require(auth.ReadContent); err != nil {
		return none, err
	}
	if filter.Job == nil {
		if err := v.caller.RequireAllTypes("list the reads of all jobs. Name a job"); err != nil {
			return none, err
		}
		return v.reads.contentReads(ctx, nil, filter.Actor, paging)
	}
	found, err := v.Job(ctx, *filter.Job)
	if err != nil || found == nil && v.caller.Limited() {
		return none, err
	}
	job := domain.ReadJob{ID: *filter.Job} // of a job that is forgotten, only the reads that name it can be found
	if found != nil {
		job = domain.ReadJob{ID: found.ID, Type: found.Type, Queues: found.Queues, Position: found.Position, Last: found.last, CreatedAt: found.CreatedAt}
	}
	page, err := v.reads.contentReads(ctx, &job, filter.Actor, paging)
	if v.caller.Limited() {
		for i, e := range page.Items {
			page.Items[i].Fact = e.Fact.(*domain.ContentRead).About(job, e.Mark.Position, e.At)
		}
	}
	return page, err
}

const allReadsSQL = `
	SELECT position FROM jobledger.content_reads
	WHERE position %[1]s @from AND (@actor = '' OR actor = @actor) ORDER BY position %[2]s LIMIT @limit`

const readsOfJobSQL = `
	(
		SELECT position FROM jobledger.content_read_jobs JOIN jobledger.content_reads USING (position)
		WHERE job_id = @id AND position %[1]s @from AND (@actor = '' OR actor = @actor) ORDER BY position %[2]s LIMIT @limit
	) UNION (
		SELECT DISTINCT position FROM jobledger.content_read_scopes JOIN jobledger.content_reads USING (position)
		WHERE @created::bigint > 0 AND queue = ANY (@queues) AND position %[1]s @from AND (@actor = '' OR actor = @actor)
			AND @created BETWEEN created_from AND created_through AND events_from <= @last
			AND (types IS NULL OR @type = ANY (types)) AND (created_until IS NULL OR created_until >= @createdAt)
		ORDER BY position %[2]s LIMIT @limit
	) ORDER BY position %[2]s LIMIT @limit`

func (r *Reads) contentReads(ctx context.Context, job *domain.ReadJob, actor string, paging Paging) (none Page[Event], _ error) {
	length, from, o, err := paging.openIn(descending)
	if err != nil || !storable(actor) {
		return none, err
	}
	sql, args := allReadsSQL, pgx.NamedArgs{"from": int64(from.Position), "actor": actor, "limit": length + 1}
	if job != nil {
		sql = readsOfJobSQL
		args["id"], args["type"] = [16]byte(job.ID), job.Type
		args["queues"] = append([]string{""}, job.Queues...)
		args["created"], args["createdAt"] = int64(job.Position), job.CreatedAt
		args["last"] = int64(job.Last)
	}
	positions, err := collect(ctx, r, pgx.RowTo[domain.Position], fmt.Sprintf(sql, o.beyond, o.direction), args)
	if err != nil {
		return none, err
	}
	rows := NewPage(positions, length, func(position domain.Position) string { return EventMark(position, 0).String() })
	refs := make([]ledger.Ref, len(rows.Items))
	for i, position := range rows.Items {
		refs[i] = ledger.Ref{Stream: domain.ReadsStream, Position: position}
	}
	loaded, err := ledger.LoadDecoded(ctx, r.log, refs)
	if err != nil {
		return none, err
	}
	page := Page[Event]{More: rows.More, Start: rows.Start, End: rows.End}
	for i, commit := range loaded {
		if commit.Position == 0 {
			return none, refuse(ErrNotFound, "the read at position %d is missing from the ledger. 'jobledger audit verify' says more", refs[i].Position)
		}
		page.Items = append(page.Items, Event{Event: commit.Events[0], Mark: EventMark(commit.Position, 0), At: commit.At.In(time.UTC)})
	}
	return page, nil
}

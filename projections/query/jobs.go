package query

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype/zeronull"

	"github.com/jobledger/jobledger/domain"
)

// Job is a job as it is shown. The domain.Job of an unfinished one is complete.
// That of a finished one has, beside the fields that JSON leaves out, only its
// attempts, node, error and edits.
type Job struct {
	domain.Job
	Actor       string // who submitted it
	Source      string
	ContentType string // of the payload as submitted
	Cause       string // its error's summary without amounts, while it blocks its queues
	Links
	domain.Index        // as the latest edit or reindexing left it
	Awaits       bool   // it has succeeded, and not all of its follow-ups exist yet
	Ignored      string // why it succeeded without doing anything

	CreatedAt  time.Time
	AttemptAt  time.Time // when the latest attempt began; zero if none has
	FinishedAt time.Time // zero while it is unfinished

	trail           []int64 // the positions of its first commits
	last, log, sent domain.Position
}

// EndedAt gives the position of a job's latest commit, which for a finished one holds its end.
func (j *Job) EndedAt() domain.Position { return j.last }

// The lateral joins are index lookups whatever the statistics say.
var jobsSQL = `
	SELECT o.id, o.position, o.type, coalesce(o.queues, ARRAY[o.queue]), o.created_at, o.actor, coalesce(o.source, ''),
	       coalesce(` + ContentTypeSQL() + `, ''), ` + AttributesColumn + `, o.more_values, o.truncated,
	       s.state, coalesce(s.payload_size, o.payload_size), s.attempt, s.uncounted, coalesce(s.node, ''),
	       coalesce(s.error_text, ''), coalesce(s.error, ''), s.edits, s.edited_position, s.started_at, s.finished_at, s.trail, s.last_position,
	       s.log_position, coalesce(s.cause, ''), s.detail, coalesce(s.sent_position, 0), coalesce(s.ignored, ''), coalesce(o.priority, 0),
	       ` + awaitsColumn + `, ` + linkColumns + `
	FROM unnest($1::%s[]) WITH ORDINALITY AS wanted (key, n),
	LATERAL (SELECT * FROM jobledger.job_origins WHERE %s = wanted.key LIMIT 1) o,
	LATERAL (SELECT * FROM jobledger.job_states WHERE position = o.position LIMIT 1) s
	LEFT JOIN LATERAL (SELECT * FROM jobledger.job_links WHERE position = s.position LIMIT 1) l ON true
	ORDER BY wanted.n`

var (
	jobsByIDSQL       = fmt.Sprintf(jobsSQL, "uuid", "id")
	jobsByPositionSQL = fmt.Sprintf(jobsSQL, "bigint", "position")
)

func jobsAt(ctx context.Context, tx pgx.Tx, positions []int64) ([]*Job, error) {
	if len(positions) == 0 {
		return nil, nil
	}
	rows, _ := tx.Query(ctx, jobsByPositionSQL, positions)
	return pgx.CollectRows(rows, scanJob)
}

// rawIDs returns ids in the form that the driver encodes fastest.
func rawIDs(ids []uuid.UUID) [][16]byte {
	raw := make([][16]byte, len(ids))
	for i, id := range ids {
		raw[i] = id
	}
	return raw
}

func scanJob(row pgx.CollectableRow) (*Job, error) {
	var j Job
	var started, finished zeronull.Timestamptz
	var detail []byte
	err := row.Scan((*[16]byte)(&j.ID), &j.Position, &j.Type, &j.Queues, &j.CreatedAt, &j.Actor, &j.Source,
		&j.ContentType, &j.Attributes, &j.MoreValues, &j.Truncated, &j.State, &j.PayloadSize, &j.Attempt, &j.Uncounted, &j.Node,
		&j.Error, &j.Summary, &j.Edits, &j.EditedAt, &started, &finished, &j.trail, &j.last,
		&j.log, &j.Cause, &detail, &j.sent, &j.Ignored, (*uint8)(&j.Priority), &j.Awaits,
		nullID(&j.Parent), nullID(&j.Origin), &j.Depth, nullID(&j.CopyOf), nullID(&j.Original))
	if err == nil && detail != nil {
		err = json.Unmarshal(detail, &j.Job)
	}
	j.CreatedAt, j.AttemptAt, j.FinishedAt = j.CreatedAt.UTC(), time.Time(started).UTC(), time.Time(finished).UTC()
	return &j, err
}

// JobsByID gives one job for each id, or nil where there is none.
func (r *Reads) JobsByID(ctx context.Context, ids []uuid.UUID) ([]*Job, error) {
	found, err := collect(ctx, r, scanJob, jobsByIDSQL, rawIDs(ids))
	if err != nil {
		return nil, err
	}
	byID := make(map[uuid.UUID]*Job, len(ids))
	for _, job := range found {
		byID[job.ID] = job
	}
	jobs := make([]*Job, len(ids))
	for i, id := range ids {
		jobs[i] = byID[id]
	}
	return jobs, nil
}

// FindJob returns a job, or nil if the ledger has none. Before it says so, it waits
// for the read models to take in all that has been acknowledged.
func (r *Reads) FindJob(ctx context.Context, id uuid.UUID) (*Job, error) {
	job, err := only(r.JobsByID(ctx, []uuid.UUID{id}))
	if err != nil || job != nil {
		return job, err
	}
	if _, err := r.CatchUp(ctx); err != nil {
		return nil, err
	}
	return only(r.JobsByID(ctx, []uuid.UUID{id}))
}

// Jobs lists the jobs that match a filter, newest first. A cause matches the
// blocking heads that have it, and not the jobs behind them.
func (r *Reads) Jobs(ctx context.Context, filter domain.JobFilter, paging Paging) (Page[*Job], error) {
	length, cursor, o, err := paging.openIn(descending)
	if err != nil {
		return Page[*Job]{}, err
	}
	s, err := r.searchFor(ctx, filter)
	if err != nil {
		return Page[*Job]{}, err
	}
	switch {
	case o == ascending:
		s.oldestFirst, s.after = true, int64(cursor.Position)
	case paging.After != "":
		s.through = int64(cursor.Position) - 1
	}
	var jobs []*Job
	err = r.searching(ctx, func(tx pgx.Tx) (err error) {
		jobs, err = s.jobs(ctx, tx, length+1)
		return err
	})
	return NewPage(jobs, length, jobCursor), err
}

// Nominate waits until the read models know the log through a position. It then hands the selected jobs that were
// created up to there to page, newest first, a bounded number at a time, each page as it stood at the position asOf.
// If the selection has both ids and a filter, a job must match both.
func (r *Reads) Nominate(ctx context.Context, selection domain.Selection, through domain.Position,
	page func(jobs []domain.Job, asOf domain.Position) error,
) error {
	if err := r.Wait(ctx, through); err != nil {
		return err
	}
	s, err := r.searchFor(ctx, selection.Filter)
	if err != nil {
		return err
	}
	s.through = int64(through)
	if len(selection.IDs) > 0 {
		s.IDs = allowedBy(selection.Filter, selection.IDs)
	}
	for {
		var found []*Job
		var asOf domain.Position
		err := r.searching(ctx, func(tx pgx.Tx) (err error) {
			if asOf, _, err = checkpoint(ctx, tx); err == nil {
				found, err = s.jobs(ctx, tx, MaxPage)
			}
			return err
		})
		if err != nil || len(found) == 0 {
			return err
		}
		jobs := make([]domain.Job, len(found))
		for i, job := range found {
			jobs[i] = job.Job
		}
		if err := page(jobs, asOf); err != nil || len(found) < MaxPage {
			return err
		}
		s.through = int64(found[len(found)-1].Position) - 1
	}
}

// allowedBy returns those of some ids that a filter's own list of ids has too, or all if it has no list.
func allowedBy(filter domain.JobFilter, ids []uuid.UUID) []uuid.UUID {
	if filter.IDs == nil {
		return ids
	}
	listed := make(map[uuid.UUID]bool, len(filter.IDs))
	for _, id := range filter.IDs {
		listed[id] = true
	}
	return slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return !listed[id] })
}

// JobsAt returns the jobs that were created at any of the positions.
func (r *Reads) JobsAt(ctx context.Context, positions []domain.Position) ([]*Job, error) {
	return collect(ctx, r, scanJob, jobsByPositionSQL, positions)
}

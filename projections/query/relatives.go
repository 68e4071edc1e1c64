package query

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
)

// JobsByID returns one job for each id, or nil where there is none that the caller sees.
func (v Visible) JobsByID(ctx context.Context, ids []uuid.UUID) ([]*Job, error) {
	if !slices.ContainsFunc(ids, func(id uuid.UUID) bool { return id != uuid.Nil }) {
		return make([]*Job, len(ids)), nil
	}
	jobs, err := v.reads.JobsByID(ctx, ids)
	for i, job := range jobs {
		if !v.sees(job) {
			jobs[i] = nil
		}
	}
	return jobs, err
}

// childrenSQL chooses the children of wanted.id that have one of the types $2, or any type if that is empty.
const childrenSQL = `jobledger.job_links l WHERE parent = wanted.id AND (coalesce(cardinality($2::text[]), 0) = 0
	OR (SELECT type FROM jobledger.job_origins WHERE position = l.position) = ANY ($2))`

// Children returns a page of each job's follow-ups and of their copies, oldest first.
func (v Visible) Children(ctx context.Context, parents []*Job, paging Paging) ([]Page[*Job], error) {
	length, from, o, err := paging.openIn(ascending)
	if err != nil {
		return nil, err
	}
	lists, err := v.reads.jobLists(ctx, len(parents), `
		SELECT n, position FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n),
		LATERAL (SELECT position FROM `+childrenSQL+` AND position `+o.beyond+` $3 ORDER BY position `+o.direction+` LIMIT $4) found
		ORDER BY n, position `+o.direction, idsOf(parents), v.caller.Types, int64(from.Position), length+1)
	return pagesOf(lists, length), err
}

// CountChildren counts what Children lists.
func (v Visible) CountChildren(ctx context.Context, parents []*Job) ([]int64, error) {
	return collect(ctx, v.reads, pgx.RowTo[int64], `
		SELECT (SELECT count(*) FROM `+childrenSQL+`) FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n) ORDER BY n`,
		idsOf(parents), v.caller.Types)
}

// maxCopies bounds the answer of Copies, which has no pages.
const maxCopies = 20_000

// Copies returns for each job those that resubmit it or one of its copies, oldest first. They have its type.
func (r *Reads) Copies(ctx context.Context, jobs []*Job) ([][]*Job, error) {
	lists, err := r.jobLists(ctx, len(jobs), `
		WITH RECURSIVE chain (n, original, id, position) AS (
			SELECT n, coalesce((SELECT original FROM jobledger.job_links WHERE id = wanted.id AND original IS NOT NULL), id), id, 0::bigint
			FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n)
			UNION ALL
			SELECT n, c.original, l.id, l.position FROM chain c,
			LATERAL (SELECT * FROM jobledger.job_links WHERE original = c.original AND position > c.position AND copy_of = c.id OFFSET 0) l
		)
		SELECT n, position FROM (SELECT * FROM chain WHERE position > 0 LIMIT $2) found ORDER BY n, position`, idsOf(jobs), maxCopies+1)
	if len(slices.Concat(lists...)) > maxCopies {
		return nil, refuse(ErrBadInput, "the jobs have more than %d copies together, which is the limit. Ask for those of fewer jobs", maxCopies)
	}
	return lists, err
}

func idsOf(jobs []*Job) [][16]byte {
	ids := make([][16]byte, len(jobs))
	for i, job := range jobs {
		ids[i] = job.ID
	}
	return ids
}

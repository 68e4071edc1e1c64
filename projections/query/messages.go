package query

import (
	"context"
	"slices"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// Chains returns for each job all that carry its message, oldest first: the original, if
// that is not forgotten, and every copy. A job that has no copy and is none gets an empty list.
func (r *Reads) Chains(ctx context.Context, jobs []*Job) ([][]*Job, error) {
	originals := idsOf(jobs)
	for i, job := range jobs {
		if job.Original != uuid.Nil {
			originals[i] = job.Original
		}
	}
	return r.jobLists(ctx, len(jobs), `
		SELECT n, position FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n),
		LATERAL (SELECT FROM jobledger.job_links WHERE original = wanted.id LIMIT 1) copied,
		LATERAL (
			SELECT position FROM jobledger.job_origins WHERE id = wanted.id
			UNION ALL SELECT position FROM jobledger.job_links WHERE original = wanted.id OFFSET 0
		) member
		ORDER BY n, position`, originals)
}

// InFlowsWithCopies returns those of some follow-ups in whose flows any job has been resubmitted.
func (r *Reads) InFlowsWithCopies(ctx context.Context, jobs []*Job) ([]*Job, error) {
	if len(jobs) == 0 {
		return nil, nil
	}
	origins := make([]uuid.UUID, len(jobs))
	for i, job := range jobs {
		origins[i] = job.Origin
	}
	copied, err := collect(ctx, r, pgx.RowTo[uuid.UUID], `
		SELECT id FROM (SELECT DISTINCT unnest($1::uuid[])) AS wanted (id),
		LATERAL (SELECT FROM (SELECT original FROM jobledger.job_links WHERE origin = wanted.id OFFSET 0) flow WHERE original IS NOT NULL LIMIT 1) copied`, origins)
	return slices.DeleteFunc(slices.Clone(jobs), func(job *Job) bool { return !slices.Contains(copied, job.Origin) }), err
}

// AllChildren returns for each job all its follow-ups and their copies, oldest first.
func (r *Reads) AllChildren(ctx context.Context, ids []uuid.UUID) ([][]*Job, error) {
	return r.jobLists(ctx, len(ids), `
		SELECT n, position FROM unnest($1::uuid[]) WITH ORDINALITY AS wanted (id, n),
		LATERAL (SELECT position FROM jobledger.job_links WHERE parent = wanted.id OFFSET 0) child
		ORDER BY n, position`, ids)
}

// ForgottenBehind reports for each job whether a job that came after it in its stream has been forgotten.
func (r *Reads) ForgottenBehind(ctx context.Context, jobs []*Job) ([]bool, error) {
	streams, positions := make([]string, len(jobs)), make([]int64, len(jobs))
	for i, job := range jobs {
		streams[i], positions[i] = job.Stream(), int64(job.Position)
	}
	return collect(ctx, r, pgx.RowTo[bool], `
		SELECT (SELECT true FROM jobledger.forgotten_commits c
		        WHERE c.stream = wanted.stream COLLATE "C" AND c.position > wanted.position AND c.job IS NOT NULL LIMIT 1) IS TRUE
		FROM unnest($1::text[], $2::bigint[]) WITH ORDINALITY AS wanted (stream, position, n) ORDER BY n`, streams, positions)
}

// Stretch is the jobs of a queue that were created after one position and through another.
type Stretch struct {
	Queue          string
	After, Through domain.Position
}

// EachInStretches visits the jobs of some stretches of different queues, oldest first and a page at a time.
func (r *Reads) EachInStretches(ctx context.Context, stretches []Stretch, visit func([]*Job) error) error {
	var queues []string
	var afters, throughs []int64
	for _, s := range stretches {
		queues, afters, throughs = append(queues, s.Queue), append(afters, int64(s.After)), append(throughs, int64(s.Through))
	}
	for {
		jobs, err := r.jobsWhere(ctx, `
			SELECT DISTINCT position FROM unnest($1::text[], $2::bigint[], $3::bigint[]) AS wanted (queue, after, through), LATERAL (
				(SELECT position FROM jobledger.job_origins
				 WHERE queue = wanted.queue COLLATE "C" AND position > wanted.after AND position <= wanted.through ORDER BY position LIMIT $4)
				UNION ALL
				(SELECT position FROM jobledger.job_places
				 WHERE queue = wanted.queue COLLATE "C" AND position > wanted.after AND position <= wanted.through ORDER BY position LIMIT $4)
			) found ORDER BY position LIMIT $4`, queues, afters, throughs, MaxPage)
		if err != nil || len(jobs) == 0 {
			return err
		}
		last := int64(jobs[len(jobs)-1].Position)
		if err := visit(jobs); err != nil || len(jobs) < MaxPage {
			return err
		}
		for i := range afters {
			afters[i] = max(afters[i], last)
		}
	}
}

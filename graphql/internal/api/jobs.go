package api

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/projections/query"
)

type job = *query.Job

func (s *system) addJobs(r *exec.Registry) {
	exec.Root(r, "Query.job", auth.Read, s.job)
	exec.Root(r, "Query.jobs", auth.Read, s.jobs)
	exec.Root(r, "Query.stats", auth.Read, s.stats)
	exec.Object[query.StateCount](r, "StateCount")
	countedConnection[job](r, "JobConnection")

	exec.Object[job](r, "Job")
	exec.Get(r, "Job.queue", func(j job) string { return j.Queues[0] })
	exec.Get(r, "Job.priority", func(j job) string { return strings.ToUpper(j.Priority.OrNormal().String()) })
	exec.Get(r, "Job.attempts", job.Attempts)
	exec.Field(r, "Job.error", jobError).Costs(1)
	exec.Get(r, "Job.errorSummary", func(j job) string { return j.Summary })
	exec.Get(r, "Job.createdBy", func(j job) string { return j.Actor })
	exec.Get(r, "Job.archiveRequested", func(j job) bool { return j.ArchiveRequest != nil })
	exec.Get(r, "Job.startedAt", func(j job) time.Time { return j.AttemptAt })
	exec.Get(r, "Job.runAt", func(j job) time.Time { return notBefore(j, domain.Created, domain.Queued) })
	exec.Get(r, "Job.retryAt", func(j job) time.Time { return notBefore(j, domain.Retrying) })
	exec.Field(r, "Job.attributes", func(_ context.Context, j job, _ exec.None) (jsontext.Value, error) {
		return json.Marshal(j.Attributes, json.Deterministic(true))
	}).Costs(1)
}

func jobError(ctx context.Context, j job, _ exec.None) (string, error) {
	return reading.JobError(ctx, j.Noted(), j.Error, j.Summary), nil
}

func notBefore(j job, in ...domain.State) time.Time {
	if slices.Contains(in, j.State) {
		return j.NotBefore
	}
	return time.Time{}
}

func parseID(text string) (uuid.UUID, error) {
	id, err := uuid.Parse(strings.TrimSpace(text))
	if err != nil {
		return id, exec.Errorf(exec.BadInput, "%.60q is not a job's id, which is a UUID", text)
	}
	return id, nil
}

func parseIDs(texts []string) (ids []uuid.UUID, err error) {
	ids = make([]uuid.UUID, len(texts))
	for i := 0; i < len(texts) && err == nil; i++ {
		ids[i], err = parseID(texts[i])
	}
	return ids, err
}

func (s *system) job(ctx context.Context, args struct{ ID string }) (job, error) {
	id, err := s.visible(ctx).JobID(ctx, args.ID)
	if errors.Is(err, query.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	s.settle(ctx)
	return s.visible(ctx).Job(ctx, id)
}

func (s *system) jobs(ctx context.Context, args struct {
	Filter domain.JobFilter
	pageArgs
},
) (connection[job], error) {
	s.settle(ctx)
	if err := s.checkFilter(ctx, args.Filter); err != nil {
		return connection[job]{}, err
	}
	lists, err := s.pagedJobs(ctx, args.pageArgs, newestFirst, func(ctx context.Context, paging query.Paging) ([]query.Page[job], error) {
		page, err := s.visible(ctx).Jobs(ctx, args.Filter, paging)
		return []query.Page[job]{page}, err
	})
	if err != nil {
		return connection[job]{}, err
	}
	lists[0].count = s.jobCounter(args.Filter)
	lists[0].warnings = func(ctx context.Context) ([]string, error) { return s.visible(ctx).Warnings(ctx, args.Filter) }
	return lists[0], nil
}

// pagedJobs is pagedAll for jobs, whose pages say how new they are.
func (s *system) pagedJobs(ctx context.Context, args pageArgs, own order, list func(context.Context, query.Paging) ([]query.Page[job], error),
) ([]connection[job], error) {
	position, err := s.Reads.Position(ctx) // first, so that the pages are at least as new
	if err != nil {
		return nil, err
	}
	lists, err := pagedAll(ctx, args, own, list)
	for i := range lists {
		lists[i].Position = position
	}
	return lists, err
}

func (s *system) jobCounter(filter domain.JobFilter) func(context.Context) (int64, error) {
	return func(ctx context.Context) (total int64, _ error) {
		for _, part := range s.visible(ctx).Filters(filter) {
			count, err := s.countJobs(ctx, part)
			if err != nil {
				return 0, err
			}
			total += count
		}
		return total, nil
	}
}

// countTime is what all counts of one request that visit their matches may take together.
// It is well below a query's time, so that such counts leave the node's turns to others.
const countTime = 5 * time.Second

func (s *system) countJobs(ctx context.Context, filter domain.JobFilter) (int64, error) {
	if !query.CountVisits(filter) {
		return s.Reads.CountJobs(ctx, filter)
	}
	known, began := scopeOf(ctx), time.Now()
	limited, cancel := context.WithTimeout(ctx, countTime-known.counting)
	defer cancel()
	count, err := s.Reads.CountJobs(limited, filter)
	known.counting += time.Since(began)
	if err != nil && limited.Err() != nil && ctx.Err() == nil {
		return 0, exec.Errorf(exec.LimitExceeded, "counting the jobs took longer than the limit of %v. Narrow the filter, or leave totalCount out", countTime)
	}
	return count, err
}

func (s *system) stats(ctx context.Context, args struct{ Type string }) ([]query.StateCount, error) {
	s.settle(ctx)
	if err := s.checkTypes(ctx, args.Type); err != nil {
		return nil, err
	}
	return s.visible(ctx).Stats(ctx, args.Type)
}

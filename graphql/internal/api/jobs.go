package api

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

type job = *query.Job

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.job", auth.Read, s.job)
	exec.Root(r, "Query.jobs", auth.Read, s.jobs)
	exec.Root(r, "Query.stats", auth.Read, s.stats)
	exec.Object[query.StateCount](r, "StateCount")
	countedConnection[job](r, "JobConnection")

	exec.Object[job](r, "Job")
	exec.Get(r, "Job.queue", func(j job) string { return j.Queues[0] })
	exec.Get(r, "Job.attempts", job.Attempts)
	exec.Field(r, "Job.error", func(ctx context.Context, j job, _ exec.None) (string, error) {
		return auth.PrincipalOf(ctx).ErrorText(j.Error, j.Summary), nil
	}).Costs(1)
	exec.Get(r, "Job.errorSummary", func(j job) string { return j.Summary })
	exec.Get(r, "Job.createdBy", func(j job) string { return j.Actor })
	exec.Get(r, "Job.archiveRequested", func(j job) bool { return j.ArchiveRequest != nil })
	exec.Get(r, "Job.runAt", func(j job) time.Time { return notBefore(j, domain.Created, domain.Queued) })
	exec.Get(r, "Job.retryAt", func(j job) time.Time { return notBefore(j, domain.Retrying) })
	exec.Field(r, "Job.attributes", func(_ context.Context, j job, _ exec.None) (jsontext.Value, error) {
		return json.Marshal(j.Attributes, json.Deterministic(true))
	}).Costs(1)
})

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
	id, err := parseID(args.ID)
	if err != nil {
		return nil, err
	}
	s.settle(ctx)
	found, err := s.Reads.FindJob(ctx, id)
	if err != nil || found == nil || !auth.PrincipalOf(ctx).Sees(found.Type) {
		return nil, err
	}
	return found, nil
}

// visibleParts splits a filter into disjoint ones that match only what the caller sees.
func visibleParts(ctx context.Context, filter domain.JobFilter) (parts []domain.JobFilter) {
	caller := auth.PrincipalOf(ctx)
	if !caller.Limited() {
		return []domain.JobFilter{filter}
	}
	for _, name := range caller.Types {
		if part := filter; filter.Type == "" || filter.Type == name {
			part.Type = name
			parts = append(parts, part)
		}
	}
	return parts
}

func jobCursor(j job) string { return query.Mark{Position: j.Position}.String() }

func (s *system) jobs(ctx context.Context, args struct {
	Filter domain.JobFilter
	pageArgs
},
) (connection[job], error) {
	s.settle(ctx)
	if err := s.checkCause(ctx, args.Filter.Cause); err != nil {
		return connection[job]{}, err
	}
	var found []job
	var more bool
	for _, part := range visibleParts(ctx, args.Filter) {
		page, err := s.Reads.Jobs(ctx, part, args.paging())
		if err != nil {
			return connection[job]{}, err
		}
		found, more = append(found, page.Items...), more || page.More
	}
	slices.SortFunc(found, func(a, b job) int { return cmp.Compare(b.Position, a.Position) })
	page := cut(found, args.paging().First, jobCursor)
	page.More = page.More || more
	return connect(page, args.pageArgs, s.jobCounter(args.Filter)), nil
}

func (s *system) jobCounter(filter domain.JobFilter) func(context.Context) (int64, error) {
	return func(ctx context.Context) (total int64, _ error) {
		for _, part := range visibleParts(ctx, filter) {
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
	if known.counting += time.Since(began); err != nil && limited.Err() != nil && ctx.Err() == nil {
		return 0, exec.Errorf(exec.LimitExceeded, "counting the jobs took longer than the limit of %v. Narrow the filter, or leave totalCount out", countTime)
	}
	return count, err
}

func (s *system) stats(ctx context.Context, args struct{ Type string }) (stats []query.StateCount, err error) {
	s.settle(ctx)
	counts, err := s.Reads.Counts(ctx)
	byState, caller := map[domain.State]int64{}, auth.PrincipalOf(ctx)
	for _, c := range counts {
		if caller.Sees(c.Type) && (args.Type == "" || args.Type == c.Type) {
			byState[c.State] += c.Count
		}
	}
	for _, state := range domain.States() {
		stats = append(stats, query.StateCount{State: state, Count: byState[state]})
	}
	return stats, err
}

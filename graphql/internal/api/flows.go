package api

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addFlows(r *exec.Registry) {
	exec.Batch(r, "Job.parent", s.linked(func(j job) uuid.UUID { return j.Parent }))
	exec.Batch(r, "Job.origin", s.linked(func(j job) uuid.UUID { return j.Origin }))
	exec.Batch(r, "Job.children", s.children)
	exec.Get(r, "Job.awaitsFollowUps", func(j job) bool { return j.Awaits })
	exec.Batch(r, "Job.copies", func(ctx context.Context, jobs []job, _ exec.None) ([][]job, error) {
		return s.Reads.Copies(ctx, jobs)
	})
}

// linked resolves a field that names one other job.
func (s *system) linked(link func(job) uuid.UUID) func(context.Context, []job, exec.None) ([]job, error) {
	return func(ctx context.Context, jobs []job, _ exec.None) ([]job, error) {
		ids := make([]uuid.UUID, len(jobs))
		for i, j := range jobs {
			ids[i] = link(j)
		}
		return s.visible(ctx).JobsByID(ctx, ids)
	}
}

func (s *system) children(ctx context.Context, parents []job, args pageArgs) ([]connection[job], error) {
	lists, err := s.pagedJobs(ctx, args, oldestFirst, func(ctx context.Context, paging query.Paging) ([]query.Page[job], error) {
		return s.visible(ctx).Children(ctx, parents, paging)
	})
	count := perList(func(ctx context.Context) ([]int64, error) { return s.visible(ctx).CountChildren(ctx, parents) })
	for i := range lists {
		lists[i].count = count(i)
	}
	return lists, err
}

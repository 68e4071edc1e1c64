package api

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/graphql/internal/exec"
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
	pages, err := s.visible(ctx).Children(ctx, parents, args.paging())
	lists := connectAll(pages, args)
	var counts []int64 // of all the lists, once one is asked for
	for i := range lists {
		lists[i].count = func(ctx context.Context) (_ int64, err error) {
			if counts == nil {
				if counts, err = s.visible(ctx).CountChildren(ctx, parents); err != nil {
					return 0, err
				}
			}
			return counts[i], nil
		}
	}
	return lists, err
}

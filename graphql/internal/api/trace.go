package api

import (
	"context"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

type tracedJob = *query.TracedJob

type flowList struct {
	Nodes []*query.Flow
	More  bool
	AsOf  query.AsOf
}

func (s *system) addTrace(r *exec.Registry) {
	exec.Root(r, "Query.trace", auth.Read, s.trace).Costs(20_000)
	exec.Root(r, "Query.traces", auth.Read, s.traces).Costs(100_000)
	exec.Object[flowList](r, "FlowList")
	exec.Object[*query.Flow](r, "Flow")
	exec.Field(r, "Flow.jobs", func(_ context.Context, f *query.Flow, args struct{ First int }) ([]tracedJob, error) {
		return f.Tree(args.First), nil
	})

	exec.Object[tracedJob](r, "FlowJob")
	exec.Get(r, "FlowJob.awaitsFollowUps", func(j tracedJob) bool { return j.Awaits })
	exec.Get(r, "FlowJob.parentId", func(j tracedJob) uuid.UUID {
		if j.Above == nil {
			return uuid.Nil
		}
		return j.Above.ID
	})
	exec.Batch(r, "FlowJob.job", func(ctx context.Context, jobs []tracedJob, _ exec.None) ([]job, error) {
		ids := make([]uuid.UUID, len(jobs))
		for i, j := range jobs {
			ids[i] = j.ID
		}
		return s.visible(ctx).JobsByID(ctx, ids)
	})

	exec.Object[query.AsOf](r, "AsOf")
	exec.Get(r, "AsOf.lagSeconds", func(a query.AsOf) float64 { return a.Lag.Seconds() })
}

func (s *system) trace(ctx context.Context, args struct{ ID string }) (*query.Flow, error) {
	found, err := s.job(ctx, args)
	if found == nil {
		return nil, err
	}
	return s.visible(ctx).Trace(ctx, found)
}

func (s *system) traces(ctx context.Context, args struct {
	Filter domain.JobFilter
	First  int
},
) (list flowList, err error) {
	s.settle(ctx)
	if err := s.checkFilter(ctx, args.Filter); err != nil {
		return list, err
	}
	if list.AsOf, err = s.Reads.AsOf(ctx); err != nil {
		return list, err
	}
	list.Nodes, list.More, err = s.visible(ctx).Traces(ctx, args.Filter, args.First)
	return list, err
}

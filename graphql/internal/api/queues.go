package api

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

type queue = *query.Queue

func (s *system) addQueues(r *exec.Registry) {
	exec.Root(r, "Query.queue", auth.Read, s.queue)
	exec.Root(r, "Query.queues", auth.Read, s.queues)
	countedConnection[queue](r, "QueueConnection")

	exec.Object[queue](r, "Queue")
	exec.Batch(r, "Queue.jobs", s.jobsOfQueues)
	exec.Field(r, "Queue.head", func(ctx context.Context, q queue, _ exec.None) (job, error) {
		return s.visible(ctx).Head(q), nil
	}).Costs(1)
	exec.Field(r, "Queue.headCursor", func(ctx context.Context, q queue, _ exec.None) (string, error) {
		if s.visible(ctx).Head(q) == nil {
			return "", nil
		}
		return query.Mark{Position: q.Head.Position - 1}.String(), nil
	}).Costs(1)
	exec.Field(r, "Queue.paused", func(ctx context.Context, q queue, _ exec.None) (bool, error) {
		c, err := s.cluster(ctx)
		return err == nil && c.Pause(domain.PausedQueue, q.Name) != nil, err
	}).Costs(1)
}

func (s *system) queue(ctx context.Context, args struct{ Name string }) (queue, error) {
	s.settle(ctx)
	return s.visible(ctx).Queue(ctx, args.Name)
}

func queueNames(queues []queue) []string {
	names := make([]string, len(queues))
	for i, q := range queues {
		names[i] = q.Name
	}
	return names
}

func (s *system) jobsOfQueues(ctx context.Context, queues []queue, args pageArgs) ([]connection[job], error) {
	lists, err := s.pagedJobs(ctx, args, oldestFirst, func(ctx context.Context, paging query.Paging) ([]query.Page[job], error) {
		return s.visible(ctx).JobsOfQueues(ctx, queueNames(queues), paging)
	})
	for i := range lists {
		lists[i].count = answered(queues[i].Jobs)
		if auth.PrincipalOf(ctx).Limited() {
			lists[i].count = s.jobCounter(domain.JobFilter{Queue: queues[i].Name})
		}
	}
	return lists, err
}

func (s *system) queues(ctx context.Context, args struct {
	query.QueueFilter
	pageArgs
},
) (connection[queue], error) {
	s.settle(ctx)
	filter := args.QueueFilter
	if filter.Cause != "" && (filter.Blocked == nil || !*filter.Blocked) {
		view, err := s.waitingView(ctx)
		if err != nil {
			return connection[queue]{}, err
		}
		names, err := view.QueuesOfCause(ctx, filter)
		if err != nil {
			return connection[queue]{}, err
		}
		if len(names) > 0 {
			return paged(ctx, args.pageArgs, byName, func(ctx context.Context, paging query.Paging) (query.Page[queue], error) {
				return s.Reads.QueuesAmong(ctx, names, paging)
			}, answered(int64(len(names))))
		}
	}
	count := func(ctx context.Context) (int64, error) { return s.visible(ctx).CountQueues(ctx, filter) }
	return paged(ctx, args.pageArgs, byName, func(ctx context.Context, paging query.Paging) (query.Page[queue], error) {
		return s.visible(ctx).Queues(ctx, filter, paging)
	}, count)
}

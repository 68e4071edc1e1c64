package api

import (
	"context"
	"encoding/base64"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

type queue = *query.Queue

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.queue", auth.Read, s.queue)
	exec.Root(r, "Query.queues", auth.Read, s.queues)
	countedConnection[queue](r, "QueueConnection")

	exec.Object[queue](r, "Queue")
	exec.Batch(r, "Queue.jobs", s.jobsOfQueues)
	exec.Field(r, "Queue.head", func(ctx context.Context, q queue, _ exec.None) (job, error) {
		if !seesHead(ctx, q) {
			return nil, nil
		}
		return q.Head, nil
	}).Costs(1)
	exec.Field(r, "Queue.paused", func(ctx context.Context, q queue, _ exec.None) (bool, error) {
		c, err := s.cluster(ctx)
		return err == nil && c.Pause(domain.PausedQueue, q.Name) != nil, err
	}).Costs(1)
})

func seesHead(ctx context.Context, q queue) bool {
	return q.Head != nil && auth.PrincipalOf(ctx).Sees(q.Head.Type)
}

func (s *system) queue(ctx context.Context, args struct{ Name string }) (queue, error) {
	s.settle(ctx)
	name, err := s.Reads.ResolveQueue(ctx, args.Name)
	if err != nil {
		return nil, err
	}
	found, err := s.Reads.QueuesByName(ctx, []string{name})
	if err != nil || found[0] == nil {
		return nil, err
	}
	if auth.PrincipalOf(ctx).Limited() {
		for _, part := range visibleParts(ctx, domain.JobFilter{Queue: name}) {
			if page, err := s.Reads.Jobs(ctx, part, query.Paging{First: 1}); err != nil || len(page.Items) > 0 {
				return found[0], err
			}
		}
		return nil, nil
	}
	return found[0], nil
}

func queueNames(queues []queue) []string {
	names := make([]string, len(queues))
	for i, q := range queues {
		names[i] = q.Name
	}
	return names
}

func (s *system) jobsOfQueues(ctx context.Context, queues []queue, args pageArgs) ([]connection[job], error) {
	pages, err := s.Reads.JobsOfQueues(ctx, queueNames(queues), args.paging())
	caller, lists := auth.PrincipalOf(ctx), make([]connection[job], len(queues))
	for i := 0; i < len(queues) && err == nil; i++ {
		q, count := queues[i], s.jobCounter(domain.JobFilter{Queue: queues[i].Name})
		if !caller.Limited() {
			count = func(context.Context) (int64, error) { return q.Jobs, nil }
		} else {
			list := func(paging query.Paging) (query.Page[job], error) {
				return s.Reads.QueueJobs(ctx, q.Name, paging)
			}
			pages[i], err = sift(args.paging(), having(pages[i], list), keeping(func(j job) bool { return caller.Sees(j.Type) }), jobCursor)
		}
		lists[i] = connect(pages[i], args, count)
	}
	return lists, err
}

func queueCursor(name string) string { return base64.RawURLEncoding.EncodeToString([]byte(name)) }

func (s *system) queues(ctx context.Context, args struct {
	query.QueueFilter
	pageArgs
},
) (connection[queue], error) {
	s.settle(ctx)
	filter := args.QueueFilter
	if filter.Cause != "" && (filter.Blocked == nil || !*filter.Blocked) {
		names, err := s.heldQueues(ctx, filter)
		if err != nil {
			return connection[queue]{}, err
		}
		if len(names) > 0 {
			return s.namedQueues(ctx, names, args.pageArgs)
		}
	}
	list := func(paging query.Paging) (query.Page[queue], error) {
		return s.Reads.Queues(ctx, filter, paging)
	}
	if !auth.PrincipalOf(ctx).Limited() {
		page, err := list(args.paging())
		return connect(page, args.pageArgs, func(ctx context.Context) (int64, error) { return s.Reads.CountQueues(ctx, filter) }), err
	}
	page, err := sift(args.paging(), list, keeping(func(q queue) bool { return seesHead(ctx, q) }), func(q queue) string { return queueCursor(q.Name) })
	return connect(page, args.pageArgs, func(ctx context.Context) (count int64, err error) {
		err = s.eachVisibleQueue(ctx, filter, func(queue) { count++ })
		return count, err
	}), err
}

// heldQueues names the queues of a cause, unless an error of their own heads blocks them all.
// In an outage some heads have met the error, and the others wait without having been tried.
func (s *system) heldQueues(ctx context.Context, filter query.QueueFilter) ([]string, error) {
	view, err := s.waitingView(ctx)
	if err != nil {
		return nil, err
	}
	names, _, err := view.Held(ctx, filter.Cause)
	if err != nil || len(names) == 0 {
		return nil, err
	}
	err = s.eachVisibleQueue(ctx, filter, func(q queue) { names = append(names, q.Name) })
	return names, err
}

func (s *system) namedQueues(ctx context.Context, names []string, args pageArgs) (connection[queue], error) {
	after, err := base64.RawURLEncoding.DecodeString(args.After)
	if err != nil {
		return connection[queue]{}, exec.Errorf(exec.BadInput, "%.60q is not a cursor that Jobledger gave out", args.After)
	}
	slices.Sort(names)
	start, _ := slices.BinarySearch(names, string(after)+"\x00")
	chosen := cut(names[start:], args.paging().First, queueCursor)
	found, err := s.Reads.QueuesByName(ctx, chosen.Items)
	page := query.Page[queue]{Items: slices.DeleteFunc(found, func(q queue) bool { return q == nil }), More: chosen.More, End: chosen.End}
	return connect(page, args, func(context.Context) (int64, error) { return int64(len(names)), nil }), err
}

// eachVisibleQueue visits the queues that match a filter and whose head the caller sees.
func (s *system) eachVisibleQueue(ctx context.Context, filter query.QueueFilter, each func(queue)) (err error) {
	for page := (query.Page[queue]{More: true}); page.More; {
		if page, err = s.Reads.Queues(ctx, filter, query.Paging{First: query.MaxPage, After: page.End}); err != nil {
			return err
		}
		for _, q := range page.Items {
			if seesHead(ctx, q) {
				each(q)
			}
		}
	}
	return nil
}

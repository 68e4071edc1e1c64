package api

import (
	"context"
	"net/url"

	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addRelated(r *exec.Registry) {
	exec.Root(r, "Query.history", auth.Read, s.mergedHistory).Costs(50_000)
	exec.Field(r, "Queue.related", func(ctx context.Context, q queue, _ exec.None) (query.Related, error) {
		return s.visible(ctx).Related(ctx, q.Name)
	}).Costs(50_000)
	exec.Object[query.Related](r, "RelatedQueues")
	exec.Get(r, "RelatedQueues.auditBundlePath", func(related query.Related) string {
		return audit.BundlePath + "?queue=" + url.QueryEscape(related.Queue) + "&related=true"
	})
}

func (s *system) mergedHistory(ctx context.Context, args struct {
	Queues []string
	First  int
	After  string
},
) (connection[event], error) {
	return paged(ctx, pageArgs{First: args.First, After: args.After}, oldestFirst, func(ctx context.Context, paging query.Paging) (query.Page[event], error) {
		return s.visible(ctx).MergedHistory(ctx, args.Queues, paging)
	}, nil)
}

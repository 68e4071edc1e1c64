package api

import (
	"context"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

// pageArgs is the arguments of a list. Package exec has checked First and filled in its default.
type pageArgs struct {
	First int
	After string
}

// paging asks for at least one item, to learn whether an empty page has a next one.
func (a pageArgs) paging() query.Paging {
	return query.Paging{First: max(a.First, 1), After: a.After}
}

type pageInfo struct {
	HasNextPage bool
	EndCursor   string
}

type connection[T any] struct {
	Nodes    []T
	PageInfo pageInfo
	count    func(context.Context) (int64, error)
}

func connect[T any](page query.Page[T], args pageArgs, count func(context.Context) (int64, error)) connection[T] {
	if args.First == 0 {
		return connection[T]{PageInfo: pageInfo{HasNextPage: len(page.Items) > 0}, count: count}
	}
	return connection[T]{page.Items, pageInfo{page.More, page.End}, count}
}

func connectAll[T any](pages []query.Page[T], args pageArgs) (lists []connection[T]) {
	for _, page := range pages {
		lists = append(lists, connect(page, args, nil))
	}
	return lists
}

// countedConnection declares a connection whose total is counted only if it is asked for.
func countedConnection[T any](r *exec.Registry, name string) {
	exec.Object[connection[T]](r, name)
	exec.Field(r, name+".totalCount", func(ctx context.Context, c connection[T], _ exec.None) (int64, error) { return c.count(ctx) })
}

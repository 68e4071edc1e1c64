package api

import (
	"context"
	"slices"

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

// countedConnection declares a connection whose total is counted only if it is asked for.
func countedConnection[T any](r *exec.Registry, name string) {
	exec.Object[connection[T]](r, name)
	exec.Field(r, name+".totalCount", func(ctx context.Context, c connection[T], _ exec.None) (int64, error) { return c.count(ctx) })
}

// sift fills a page with those items of a list that keep accepts. Cursor gives an item's cursor in the list.
func sift[T any](paging query.Paging, list func(query.Paging) (query.Page[T], error),
	keep func([]T) ([]T, error), cursor func(T) string,
) (query.Page[T], error) {
	var kept []T
	next := query.Paging{First: min(paging.First+1, query.MaxPage), After: paging.After}
	for more := true; more && len(kept) <= paging.First; {
		page, err := list(next)
		if err == nil {
			page.Items, err = keep(page.Items)
		}
		if err != nil {
			return page, err
		}
		kept, more = append(kept, page.Items...), page.More
		next = query.Paging{First: min(2*next.First, query.MaxPage), After: page.End}
	}
	return cut(kept, paging.First, cursor), nil
}

// having gives a list whose first page has been read already.
func having[T any](first query.Page[T], list func(query.Paging) (query.Page[T], error)) func(query.Paging) (query.Page[T], error) {
	var given bool
	return func(paging query.Paging) (query.Page[T], error) {
		if given {
			return list(paging)
		}
		given = true
		return first, nil
	}
}

func cut[T any](items []T, length int, cursor func(T) string) query.Page[T] {
	page := query.Page[T]{Items: items[:min(len(items), length)], More: len(items) > length}
	if n := len(page.Items); n > 0 {
		page.End = cursor(page.Items[n-1])
	}
	return page
}

func keeping[T any](wanted func(T) bool) func([]T) ([]T, error) {
	return func(items []T) ([]T, error) {
		return slices.DeleteFunc(items, func(item T) bool { return !wanted(item) }), nil
	}
}

var _ = feature(func(r *exec.Registry, _ *system) { exec.Object[pageInfo](r, "PageInfo") })

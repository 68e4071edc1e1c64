package api

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

// order is GraphQL's Order.
type order string

const (
	oldestFirst order = "OLDEST_FIRST"
	newestFirst order = "NEWEST_FIRST"
	byName      order = "" // of a list that has no argument order
)

// pageArgs is the arguments of a list. Package exec has checked them, and has set either First or Last.
type pageArgs struct {
	First  int
	After  string
	Last   *int
	Before string
	Order  order
}

// paging says how to read the page from a list that has an order of its own. It asks
// for at least one item, to learn whether more lies beyond a page of none.
func (a pageArgs) paging(own order) (_ query.Paging, length int) {
	turned := a.Order != "" && a.Order != own
	if a.Last != nil {
		return query.Paging{First: max(*a.Last, 1), After: a.Before, Reverse: !turned}, *a.Last
	}
	return query.Paging{First: max(a.First, 1), After: a.After, Reverse: turned}, a.First
}

// question is a fact that is found out only if it is selected.
type question[T any] func(context.Context) (T, error)

func answered[T any](answer T) question[T] {
	return func(context.Context) (T, error) { return answer, nil }
}

// perList splits a question about all sibling lists, which is asked at most once, into one for each.
func perList[T any](all question[[]T]) func(list int) question[T] {
	var answers []T
	var err error
	return func(list int) question[T] {
		return func(ctx context.Context) (none T, _ error) {
			if answers == nil && err == nil {
				answers, err = all(ctx)
			}
			if err != nil {
				return none, err
			}
			return answers[list], nil
		}
	}
}

type pageInfo struct {
	StartCursor, EndCursor string
	next, previous         question[bool]
}

type connection[T any] struct {
	Nodes    []T
	PageInfo pageInfo
	Position domain.Position // only of jobs
	count    question[int64]
	warnings question[[]string] // only of jobs that a filter chooses
}

func addPaging(r *exec.Registry) {
	exec.Object[pageInfo](r, "PageInfo")
	exec.Field(r, "PageInfo.hasNextPage", func(ctx context.Context, p pageInfo, _ exec.None) (bool, error) { return p.next(ctx) }).Costs(1)
	exec.Field(r, "PageInfo.hasPreviousPage", func(ctx context.Context, p pageInfo, _ exec.None) (bool, error) { return p.previous(ctx) }).Costs(1)
}

// paged reads the page that the arguments ask for. Own is the order that list has unless it is reversed.
func paged[T any](ctx context.Context, args pageArgs, own order, list func(context.Context, query.Paging) (query.Page[T], error),
	count question[int64],
) (connection[T], error) {
	lists, err := pagedAll(ctx, args, own, func(ctx context.Context, paging query.Paging) ([]query.Page[T], error) {
		page, err := list(ctx, paging)
		return []query.Page[T]{page}, err
	})
	if err != nil {
		return connection[T]{}, err
	}
	lists[0].count = count
	return lists[0], nil
}

// pagedAll is paged for sibling lists, which are read together.
func pagedAll[T any](ctx context.Context, args pageArgs, own order, list func(context.Context, query.Paging) ([]query.Page[T], error),
) ([]connection[T], error) {
	paging, length := args.paging(own)
	pages, err := list(ctx, paging)
	if err != nil {
		return nil, err
	}
	// Something lies behind a page if the list, read from its end without a cursor, begins with another item.
	behind := perList(func(ctx context.Context) ([]bool, error) {
		answers := make([]bool, len(pages))
		if paging.After == "" {
			return answers, nil
		}
		firsts, err := list(ctx, query.Paging{First: 1, Reverse: paging.Reverse})
		for i, first := range firsts {
			answers[i] = len(first.Items) > 0 && first.Start != pages[i].Start
		}
		return answers, err
	})
	lists := make([]connection[T], len(pages))
	for i, page := range pages {
		if length == 0 {
			page = query.Page[T]{More: len(page.Items) > 0}
		}
		info := pageInfo{StartCursor: page.Start, EndCursor: page.End, next: answered(page.More), previous: behind(i)}
		if args.Last != nil {
			slices.Reverse(page.Items)
			info = pageInfo{StartCursor: page.End, EndCursor: page.Start, next: info.previous, previous: info.next}
		}
		lists[i] = connection[T]{Nodes: page.Items, PageInfo: info}
	}
	return lists, nil
}

// countedConnection declares a connection whose total is counted only if it is asked for.
func countedConnection[T any](r *exec.Registry, name string) {
	exec.Object[connection[T]](r, name)
	exec.Field(r, name+".totalCount", func(ctx context.Context, c connection[T], _ exec.None) (int64, error) { return c.count(ctx) })
}

// pagedSlice is paged for a list that only grows at its end. An item's cursor is its number, from 1.
func pagedSlice[T any](ctx context.Context, args pageArgs, items []T) (connection[T], error) {
	return paged(ctx, args, oldestFirst, func(_ context.Context, paging query.Paging) (page query.Page[T], err error) {
		n, step := 0, 1
		if paging.Reverse {
			n, step = len(items)+1, -1
		}
		if paging.After != "" {
			if n, err = strconv.Atoi(paging.After); err != nil || n < 1 {
				return page, exec.Errorf(exec.BadInput, "%.40q is not a cursor of this list", paging.After)
			}
		}
		for n = min(n, len(items)+1) + step; n >= 1 && n <= len(items) && len(page.Items) < paging.First; n += step {
			page.Items = append(page.Items, items[n-1])
			page.End = strconv.Itoa(n)
			page.Start = cmp.Or(page.Start, page.End)
		}
		page.More = n >= 1 && n <= len(items)
		return page, nil
	}, answered(int64(len(items))))
}

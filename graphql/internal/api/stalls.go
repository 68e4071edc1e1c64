package api

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/readmodel"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.stalls", auth.Read, s.stalls).Costs(50_000)
	exec.Object[readmodel.Stall](r, "Stall")
})

// Stalls gives the query stalls for a caller that sees everything, and has waited for the read models.
func Stalls(opts Options) func(context.Context) ([]readmodel.Stall, error) {
	s := newSystem(opts)
	return func(ctx context.Context) ([]readmodel.Stall, error) {
		return s.stalls(Begin(auth.WithPrincipal(ctx, auth.Anonymous()), true), exec.None{})
	}
}

func (s *system) stalls(ctx context.Context, _ exec.None) (stalls []readmodel.Stall, err error) {
	s.settle(ctx)
	groups := map[string]readmodel.Stall{}
	add := func(cause string, waiting int64, since time.Time) {
		group, known := groups[cause]
		if known && group.Since.Before(since) {
			since = group.Since
		}
		groups[cause] = readmodel.Stall{Cause: cause, Queues: group.Queues + 1, Waiting: group.Waiting + waiting, Since: since}
	}
	if auth.PrincipalOf(ctx).Limited() {
		err = s.eachVisibleQueue(ctx, readmodel.QueueFilter{Blocked: new(true)}, func(q queue) { add(q.Cause, q.Waiting, q.Since) })
	} else {
		stalls, err = s.Reads.Stalls(ctx)
	}
	if err != nil {
		return nil, err
	}
	err = s.eachHeld(ctx, func(head readmodel.WaitingHead, h stall) { add(h.words(), head.Unfinished, h.since) })
	stalls = slices.AppendSeq(stalls, maps.Values(groups))
	slices.SortFunc(stalls, func(a, b readmodel.Stall) int {
		return cmp.Or(cmp.Compare(b.Queues, a.Queues), cmp.Compare(a.Cause, b.Cause))
	})
	return stalls[:min(len(stalls), exec.MaxPage)], err
}

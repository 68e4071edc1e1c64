package api

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/lease"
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
	err = s.eachHeld(ctx, func(head readmodel.WaitingHead, h hold) {
		since := head.CreatedAt
		if h.pause != nil && h.pause.Since.After(since) {
			since = h.pause.Since
		}
		add(h.cause, head.Unfinished, since)
	})
	stalls = slices.AppendSeq(stalls, maps.Values(groups))
	slices.SortFunc(stalls, func(a, b readmodel.Stall) int {
		return cmp.Or(cmp.Compare(b.Queues, a.Queues), cmp.Compare(a.Cause, b.Cause))
	})
	return stalls[:min(len(stalls), exec.MaxPage)], err
}

// eachHeld visits the queues that are not blocked, yet whose head cannot start, with what holds each.
func (s *system) eachHeld(ctx context.Context, each func(readmodel.WaitingHead, hold)) error {
	c, err := s.cluster(ctx)
	if err != nil {
		return err
	}
	visit := func(head readmodel.WaitingHead) {
		if holds := c.holds(head.Type, head.Queues); len(holds) > 0 && auth.PrincipalOf(ctx).Sees(head.Type) {
			each(head, holds[0])
		}
	}
	counts, err := s.Reads.Counts(ctx)
	if err != nil {
		return err
	}
	// All heads are visited only when more than single queues may be held.
	owners := map[*lease.Lease]bool{}
	for _, owner := range c.owners {
		owners[owner] = true
	}
	for _, count := range counts {
		for owner := range owners {
			if unstarted(count.State) && len(c.holdsOn(count.Type, owner)) > 0 {
				return s.Reads.WaitingHeads(ctx, visit)
			}
		}
	}
	var names []string
	for _, pause := range c.pauses {
		if pause.What == domain.PausedQueue {
			names = append(names, pause.Name)
		}
	}
	// A second round finds the other queues of units that head a paused one.
	for seen := map[string]bool{}; len(names) > 0; {
		queues, err := s.Reads.QueuesByName(ctx, names)
		if err != nil {
			return err
		}
		names = nil
		for _, q := range queues {
			if q == nil || q.Head == nil || !unstarted(q.Head.State) || seen[q.Name] {
				continue
			}
			seen[q.Name] = true
			visit(readmodel.WaitingHead{Queue: q.Name, Unfinished: q.Unfinished, Type: q.Head.Type, Queues: q.Head.Queues, CreatedAt: q.Head.CreatedAt})
			if q.Head.IsUnit() && c.pause(domain.PausedQueue, q.Name) != nil {
				names = append(names, q.Head.Queues...)
			}
		}
	}
	return nil
}

func unstarted(state domain.State) bool {
	return state == domain.Created || state == domain.Queued || state == domain.Dispatched
}

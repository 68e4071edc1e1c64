package engine

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/ledger"
)

// orchestrate keeps the slots assigned to live executors. It looks again after
// each renewal of the lease, and never touches a single job.
func (n *Node) orchestrate(ctx context.Context, state *leaseState) error {
	var cluster ledger.ClusterView
	var evicted map[string]bool
	for {
		view, _, changed := state.leading()
		if err := n.assign(ctx, &cluster, view); err != nil {
			return err
		}
		evicted = n.evict(ctx, view, evicted)
		select {
		case <-changed:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (n *Node) assign(ctx context.Context, cluster *ledger.ClusterView, view lease.View) error {
	var live []domain.Candidate
	for _, l := range view.Leases {
		if l.Alive && l.Has(lease.Executor) {
			live = append(live, domain.Candidate{Node: l.Node, Run: l.Run, Leaving: l.Leaving, Impaired: l.Workload.BacklogError != ""})
		}
	}
	if view.Head > 0 && view.Head == cluster.Through && cluster.Assign(view.Term, live) == nil {
		return nil // an idle cluster costs no query
	}
	if err := cluster.Refresh(ctx, n.opts.Log); err != nil {
		return err
	}
	_, err := ledger.Update(ctx, n.opts.Log, cluster, func() (ledger.Entry, error) {
		entry := ledger.Entry{Stream: domain.ClusterStream, After: cluster.Through}
		if assigned := cluster.Assign(view.Term, live); assigned != nil {
			entry.Events = []domain.Event{{Actor: domain.NodeActor(n.opts.Name), Fact: assigned}}
		}
		return entry, nil
	})
	return err
}

// evict ends the transactions of dead runs, once each, so that a frozen leader's
// locks do not hold up its successor's duties. It returns the runs that are done.
func (n *Node) evict(ctx context.Context, view lease.View, before map[string]bool) map[string]bool {
	done := map[string]bool{}
	for _, l := range view.Leases {
		if !l.Alive {
			done[l.Run] = before[l.Run] || n.opts.Effects.Evict(ctx, l.Run) == nil
		}
	}
	return done
}

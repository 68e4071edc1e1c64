package api

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/projections/query"
)

type cluster = query.Cluster

type node struct {
	lease.Lease
	Slots          int
	SettingsDiffer bool
	usualSettings  string // the digest that most live nodes have
}

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.cluster", auth.Read, func(ctx context.Context, _ exec.None) (*cluster, error) { return s.cluster(ctx) })
	exec.Root(r, "Query.jobTypes", auth.Identify, s.jobTypes)

	exec.Object[*cluster](r, "Cluster")
	exec.Get(r, "Cluster.orchestrator", func(c *cluster) string { return c.Live(c.Leader).Node })
	exec.Get(r, "Cluster.nodes", nodesOf)
	exec.Field(r, "Cluster.pauses", visiblePauses)
	exec.Object[domain.Pause](r, "Pause")

	exec.Object[node](r, "Node")
	exec.Get(r, "Node.name", func(n node) string { return n.Node })
	exec.Field(r, "Node.differingSettings", s.differingSettings).Costs(5)
	exec.Get(r, "Node.lastSeenAt", func(n node) time.Time { return n.RenewedAt })

	exec.Field(r, "Job.progress", s.progress).Costs(1)
	exec.Object[lease.Progress](r, "Progress")
	exec.Get(r, "Progress.total", func(p lease.Progress) *int64 {
		if p.Total == 0 {
			return nil
		}
		return &p.Total
	})
})

// cluster reads the cluster once per execution.
func (s *system) cluster(ctx context.Context) (_ *cluster, err error) {
	known := scopeOf(ctx)
	if known.cluster == nil {
		known.cluster, err = s.Waiting.Cluster.Read(ctx)
	}
	return known.cluster, err
}

func nodesOf(c *cluster) (nodes []node) {
	aliveNames, votes := map[string]bool{}, map[string]int{c.Live(c.Leader).Settings: 1} // the orchestrator breaks a tie
	for _, l := range c.Leases {
		if l.Alive {
			aliveNames[l.Node] = true
			votes[l.Settings] += 2
		}
	}
	usual := slices.MaxFunc(slices.Sorted(maps.Keys(votes)), func(a, b string) int { return cmp.Compare(votes[a], votes[b]) })
	for _, l := range c.Leases {
		if !l.Alive {
			l.Running, l.Leaving = 0, false
		}
		if l.Alive || !aliveNames[l.Node] {
			nodes = append(nodes, node{l, c.Slots[l.Run], l.Alive && l.Settings != usual, usual})
		}
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Or(cmp.Compare(a.Node, b.Node), a.StartedAt.Compare(b.StartedAt)) })
	return nodes
}

func visiblePauses(ctx context.Context, c *cluster, _ exec.None) ([]domain.Pause, error) {
	caller := auth.PrincipalOf(ctx)
	return slices.DeleteFunc(slices.Clone(c.Pauses), func(p domain.Pause) bool {
		return p.What == domain.PausedType && !caller.Sees(p.Name) || p.What == domain.PausedQueue && caller.Limited()
	}), nil
}

func (s *system) jobTypes(ctx context.Context, _ exec.None) ([]string, error) {
	c, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	names := slices.Clone(s.Dependencies.Catalog.Names())
	for _, l := range c.Leases {
		if l.Alive {
			names = append(names, l.Types...)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return intake.IsReserved(name) || !auth.PrincipalOf(ctx).Sees(name) }), nil
}

func (s *system) progress(ctx context.Context, j job, _ exec.None) (*lease.Progress, error) {
	if j.State != domain.Running {
		return nil, nil
	}
	c, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	if progress, reported := c.Live(j.Run).Progress[j.ID]; reported {
		return &progress, nil
	}
	return nil, nil
}

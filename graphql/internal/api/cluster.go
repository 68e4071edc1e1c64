package api

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/intake"
	"github.com/jobledger/jobledger/internal/lease"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/reserved"
)

// cluster is the leases, slots and pauses as one execution sees them.
type cluster struct {
	lease.View
	Position domain.Position
	pauses   []domain.Pause
	paused   map[domain.Switch]*domain.Pause
	limits   map[string]domain.Limit // that operators have set
	catalog  intake.Catalog
	slots    map[string]int             // by run
	owners   [domain.Slots]*lease.Lease // nil where no live node owns the slot
}

type node struct {
	lease.Lease
	Slots          int
	SettingsDiffer bool
}

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.cluster", auth.Read, func(ctx context.Context, _ exec.None) (*cluster, error) { return s.cluster(ctx) })
	exec.Root(r, "Query.jobTypes", auth.Identify, s.jobTypes)

	exec.Object[*cluster](r, "Cluster")
	exec.Get(r, "Cluster.orchestrator", func(c *cluster) string { return c.live(c.Leader).Node })
	exec.Get(r, "Cluster.nodes", (*cluster).nodes)
	exec.Field(r, "Cluster.pauses", visiblePauses)
	exec.Object[domain.Pause](r, "Pause")

	exec.Object[node](r, "Node")
	exec.Get(r, "Node.name", func(n node) string { return n.Node })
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
func (s *system) cluster(ctx context.Context) (*cluster, error) {
	known := scopeOf(ctx)
	if known.cluster != nil {
		return known.cluster, nil
	}
	leases, err := s.Leases.View(ctx)
	if err != nil {
		return nil, err
	}
	select {
	case s.viewTurn <- struct{}{}:
		defer func() { <-s.viewTurn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := s.view.Refresh(ctx, s.Basis.Log); err != nil {
		if errors.Is(err, ledger.ErrRewound) {
			s.view = ledger.ClusterView{}
		}
		return nil, err
	}
	c := &cluster{View: leases, Position: s.view.Through, pauses: s.view.Pauses(), paused: map[domain.Switch]*domain.Pause{}, slots: map[string]int{}}
	c.catalog, c.limits = s.Basis.Catalog, map[string]domain.Limit{}
	for name := range s.Resources {
		if limit, set := s.view.Limit(name); set {
			c.limits[name] = limit
		}
	}
	for i, pause := range c.pauses {
		c.paused[pause.Switch] = &c.pauses[i]
	}
	for _, member := range s.view.Members {
		c.slots[member.Run] = len(member.Slots)
		if owner := c.live(member.Run); owner.Alive {
			for _, slot := range member.Slots {
				c.owners[slot] = &owner
			}
		}
	}
	known.cluster = c
	return c, nil
}

// live gives a live run's lease, or else the zero one.
func (c *cluster) live(run string) lease.Lease {
	if i := slices.IndexFunc(c.Leases, func(l lease.Lease) bool { return l.Run == run && l.Alive }); i >= 0 {
		return c.Leases[i]
	}
	return lease.Lease{}
}

func (c *cluster) pause(what domain.Pausable, name string) *domain.Pause {
	return c.paused[domain.Switch{What: what, Name: name}]
}

func (c *cluster) nodes() (nodes []node) {
	aliveNames, votes := map[string]bool{}, map[string]int{c.live(c.Leader).Settings: 1} // the orchestrator breaks a tie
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
			nodes = append(nodes, node{l, c.slots[l.Run], l.Alive && l.Settings != usual})
		}
	}
	slices.SortFunc(nodes, func(a, b node) int { return cmp.Or(cmp.Compare(a.Node, b.Node), a.StartedAt.Compare(b.StartedAt)) })
	return nodes
}

func visiblePauses(ctx context.Context, c *cluster, _ exec.None) ([]domain.Pause, error) {
	caller := auth.PrincipalOf(ctx)
	return slices.DeleteFunc(slices.Clone(c.pauses), func(p domain.Pause) bool {
		return p.What == domain.PausedType && !caller.Sees(p.Name) || p.What == domain.PausedQueue && caller.Limited()
	}), nil
}

func (s *system) jobTypes(ctx context.Context, _ exec.None) ([]string, error) {
	c, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	names := slices.Clone(s.Basis.Catalog.Names())
	for _, l := range c.Leases {
		if l.Alive {
			names = append(names, l.Types...)
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return reserved.Is(name) || !auth.PrincipalOf(ctx).Sees(name) }), nil
}

func (s *system) progress(ctx context.Context, j job, _ exec.None) (*lease.Progress, error) {
	if j.State != domain.Running {
		return nil, nil
	}
	c, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	if progress, reported := c.live(j.Run).Progress[j.ID]; reported {
		return &progress, nil
	}
	return nil, nil
}

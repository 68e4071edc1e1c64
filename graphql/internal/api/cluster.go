package api

import (
	"context"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/projections/query"
)

type cluster = query.Cluster

type node = query.Node

func (s *system) addCluster(r *exec.Registry) {
	exec.Root(r, "Query.cluster", auth.Read, func(ctx context.Context, _ exec.None) (*cluster, error) { return s.cluster(ctx) })
	exec.Root(r, "Query.jobTypes", auth.Identify, s.jobTypes)

	exec.Object[*cluster](r, "Cluster")
	exec.Get(r, "Cluster.orchestrator", func(c *cluster) string { return c.Live(c.Leader).Node })
	exec.Get(r, "Cluster.nodes", (*cluster).Nodes)
	exec.Field(r, "Cluster.pauses", func(ctx context.Context, c *cluster, _ exec.None) ([]domain.Pause, error) {
		return s.visible(ctx).Pauses(c), nil
	})
	exec.Object[domain.Pause](r, "Pause")

	exec.Object[node](r, "Node")
	exec.Get(r, "Node.name", func(n node) string { return n.Node })
	exec.Field(r, "Node.differingSettings", s.differingSettings).Costs(5)
	exec.Get(r, "Node.lastSeenAt", func(n node) time.Time { return n.RenewedAt })
	exec.Batch(r, "Node.diedAt", s.diedAt)

	exec.Field(r, "Job.progress", s.progress).Costs(1)
	exec.Object[lease.Progress](r, "Progress")
	exec.Get(r, "Progress.total", func(p lease.Progress) *int64 { return unlessZero(p.Total) })
}

// cluster reads the cluster once per execution.
func (s *system) cluster(ctx context.Context) (_ *cluster, err error) {
	known := scopeOf(ctx)
	if known.cluster == nil {
		known.cluster, err = s.Waiting.Cluster.Read(ctx)
	}
	return known.cluster, err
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

func (s *system) diedAt(ctx context.Context, nodes []node, _ exec.None) ([]time.Time, error) {
	deaths, err := s.Reads.Deaths(ctx)
	times := make([]time.Time, len(nodes))
	for i, n := range nodes {
		times[i] = deaths[n.Node]
	}
	return times, err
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

// differingSettings names none to a caller who is limited to job types, since the names hold those of other types.
func (s *system) differingSettings(ctx context.Context, n node, _ exec.None) ([]string, error) {
	if !n.SettingsDiffer || auth.PrincipalOf(ctx).Limited() {
		return nil, nil
	}
	return settings.Differences(ctx, s.Pool, n.Settings, n.UsualSettings)
}

func unlessZero[N int | int64](n N) *N {
	if n == 0 {
		return nil
	}
	return &n
}

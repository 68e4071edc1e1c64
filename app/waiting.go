package app

import (
	"context"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

func (s *System) openWaiting(context.Context) error {
	s.Waiting = &waiting.Sources{
		Reads: s.Reads, Permits: s.Permits, SilentAgents: s.Agents.Silent, Halted: s.Halted,
		Cluster: query.NewClusterReader(s.Dependencies.Log, s.Leases, slices.Collect(maps.Keys(s.Resources))),
		Policy: func(name string) domain.Policy {
			t, _ := s.Catalog.Type(name)
			return domain.Policy{Resources: t.Resources, NodeConcurrency: t.NodeConcurrency}
		},
	}
	return nil
}

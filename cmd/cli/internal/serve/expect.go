package serve

import (
	"context"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/engine/expectations"
)

// recordExpectations makes this node's keys expect the cluster's. It leaves alone the job types that only other nodes know.
func (s *server) recordExpectations(ctx context.Context) error {
	var rules []expectations.Rule
	for _, name := range slices.Sorted(maps.Keys(s.Config.JobTypes)) {
		if key := s.Config.JobTypes[name].Expect; key != nil {
			rules = append(rules, expectations.Rule{Type: name, Cron: key.Cron, Zone: string(key.Zone), Every: key.Every})
		}
	}
	view, err := s.system.Leases.View(ctx)
	if err != nil {
		return err
	}
	var elsewhere []string
	for _, l := range view.Leases {
		if l.Alive && l.Node != s.node.Name {
			elsewhere = append(elsewhere, l.Types...)
		}
	}
	elsewhere = slices.DeleteFunc(elsewhere, func(name string) bool {
		_, here := s.system.Catalog.Type(name)
		return here
	})
	return s.system.Expectations.Configure(ctx, rules, elsewhere)
}

package app

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

const maxResources = 1000

func (s *System) openLimits(context.Context) error {
	s.Resources, s.Permits = maps.Clone(s.opts.Resources), s.DB.Permits()
	s.Dependencies.Resources, s.Dependencies.Leases = s.Resources, s.Leases
	return nil
}

func checkResources(resources map[string]domain.Limit, catalog *Catalog) error {
	if len(resources) > maxResources {
		return fmt.Errorf("there are %d resources; the limit is %d", len(resources), maxResources)
	}
	for name, limit := range resources {
		if err := domain.CheckName("resource name", name); err != nil {
			return err
		}
		if err := limit.Check(); err != nil {
			return fmt.Errorf("the resource %q: %w", name, err)
		}
	}
	for _, t := range catalog.runnable() {
		for _, name := range t.Resources {
			if _, known := resources[name]; !known {
				return fmt.Errorf("the job type %q needs the resource %q, and the resources are %q", t.Name, name, slices.Sorted(maps.Keys(resources)))
			}
		}
	}
	return nil
}

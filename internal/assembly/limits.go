package assembly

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
	if len(s.Resources) > maxResources {
		return fmt.Errorf("there are %d resources; the limit is %d", len(s.Resources), maxResources)
	}
	for name, limit := range s.Resources {
		if err := domain.CheckName("resource name", name); err != nil {
			return err
		}
		if err := limit.Check(); err != nil {
			return fmt.Errorf("the resource %q: %w", name, err)
		}
	}
	for _, t := range s.Catalog.runnable() {
		if t.Concurrency < 0 || t.NodeConcurrency < 0 {
			return fmt.Errorf("the job type %q has a negative concurrency; leave it at zero for none", t.Name)
		}
		for _, name := range t.Resources {
			if _, known := s.Resources[name]; !known {
				return fmt.Errorf("the job type %q needs the resource %q, and the resources are %q", t.Name, name, slices.Sorted(maps.Keys(s.Resources)))
			}
		}
	}
	return nil
}

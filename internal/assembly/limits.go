package assembly

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/internal/permit"
)

const maxResources = 1000

// LimitOptions is the resources that job types may name.
type LimitOptions struct {
	Resources map[string]domain.Limit
}

// LimitParts is the resources as they are configured, and their permits.
type LimitParts struct {
	Resources map[string]domain.Limit
	Permits   permit.Store
}

var _ = add(feature{
	open: func(_ context.Context, s *System) error {
		s.LimitParts = LimitParts{Resources: maps.Clone(s.opts.Resources), Permits: s.DB.Permits()}
		return s.checkLimits()
	},
	node: func(s *System, node *engine.Options) error {
		node.Resources, node.Permits, node.Dependencies = s.Resources, s.Permits, s.Reads
		return nil
	},
})

func (s *System) checkLimits() error {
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

package config

import (
	"maps"
	"slices"

	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/domain"
)

// Resource is one entry of resources. With neither key it limits nothing, but can be paused.
type Resource struct {
	Concurrency int         `key:"concurrency" min:"1" max:"1000000"`
	Rate        domain.Rate `key:"rate"`
}

// ResourceLimits returns the resources, once it is sure that job types name no other.
func (c *Config) ResourceLimits() (map[string]domain.Limit, error) {
	limits := make(map[string]domain.Limit, len(c.Resources))
	for name, resource := range c.Resources {
		limits[name] = domain.Limit(resource)
	}
	for _, name := range slices.Sorted(maps.Keys(c.JobTypes)) {
		t := c.JobTypes[name]
		for _, needed := range t.Resources {
			if _, known := limits[needed]; known {
				continue
			}
			advice := "Add it under resources"
			if len(limits) > 0 {
				advice = suggest.Sentence(needed, slices.Sorted(maps.Keys(limits)))
			}
			return nil, t.Place.Errorf("job_types.%s.resources: there is no resource %q. %s", name, needed, advice)
		}
	}
	return limits, nil
}

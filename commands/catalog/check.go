package catalog

import (
	"fmt"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

const maxResources = 1000

// CheckType says what is wrong with a job type, whatever stands beside it.
func CheckType(t processors.Type) error {
	if err := domain.CheckName("job type's name", t.Name); err != nil {
		return err
	}
	if err := t.Priority.Check(); err != nil {
		return fmt.Errorf("the job type %q: %w", t.Name, err)
	}
	switch {
	case intake.IsReserved(t.Name):
		return fmt.Errorf("the job type %q begins with %q, which is kept for Jobledger's own housekeeping", t.Name, intake.ReservedPrefix)
	case t.Attempts < 0 || t.Backoff < 0 || t.MaxBackoff < 0 || t.Timeout < 0 || t.BlacklistAbove < 0:
		return fmt.Errorf("the job type %q has a negative setting; leave one at zero for its default", t.Name)
	case t.Retention < 0:
		return fmt.Errorf("the job type %q has a negative retention; leave it at zero to keep its jobs for ever", t.Name)
	case t.Processor == nil: // the rest is about running it
		return nil
	case t.Concurrency < 0 || t.NodeConcurrency < 0:
		return fmt.Errorf("the job type %q has a negative concurrency; leave it at zero for none", t.Name)
	case t.Agent == "":
		return nil
	case t.Then != nil:
		return fmt.Errorf("the job type %q runs on an agent, which works without a link and so can create no follow-ups. "+
			"Run it on the nodes, or let the type before it make them", t.Name)
	case len(t.Resources) > 0:
		return fmt.Errorf("the job type %q runs on an agent, which works without a link and so can keep no cluster-wide limit. "+
			"Give it a concurrency in place of its resources", t.Name)
	}
	return domain.CheckName("agent's name", domain.AgentActor(t.Agent))
}

// CheckResources says what is wrong with the resources, or which one a job type lacks.
func (c *Catalog) CheckResources(resources map[string]domain.Limit) error {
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
	for _, t := range c.Runnable() {
		for _, name := range t.Resources {
			if _, known := resources[name]; !known {
				return fmt.Errorf("the job type %q needs the resource %q, and the resources are %q", t.Name, name, slices.Sorted(maps.Keys(resources)))
			}
		}
	}
	return nil
}

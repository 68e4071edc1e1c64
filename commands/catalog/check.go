package app

import (
	"cmp"
	"fmt"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/engine/schedules/ticks"
	"github.com/jobledger/jobledger/processors"
)

// Check says why Open would refuse the options, as far as that shows without a database.
func Check(opts Options) error {
	_, err := checkedCatalog(opts)
	return err
}

func checkedCatalog(opts Options) (*Catalog, error) {
	if opts.MaxPayload < 0 || opts.MaxPayload > maxMaxPayload {
		return nil, fmt.Errorf("the largest payload is set to %d bytes; it must lie between 1 and %d", opts.MaxPayload, maxMaxPayload)
	}
	catalog, err := newCatalog(opts.Types)
	if err != nil {
		return nil, err
	}
	deps := &intake.Dependencies{Catalog: catalog, MaxPayload: cmp.Or(opts.MaxPayload, defaultMaxPayload)}
	return catalog, cmp.Or(checkResources(opts.Resources, catalog), schedules.CheckAll(opts.Schedules, deps))
}

// CheckType says why Open would refuse a job type, whatever stands beside it.
func CheckType(t processors.Type) error {
	if err := domain.CheckName("job type's name", t.Name); err != nil {
		return err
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
	case len(t.Resources) > 0:
		return fmt.Errorf("the job type %q runs on an agent, which works without a link and so can keep no cluster-wide limit. "+
			"Give it a concurrency in place of its resources", t.Name)
	}
	return domain.CheckName("agent's name", domain.AgentActor(t.Agent))
}

// CheckSchedule says why Open would refuse a schedule beside these job types.
func CheckSchedule(schedule ticks.Schedule, types []processors.Type) error {
	catalog, err := newCatalog(types)
	if err != nil {
		return err
	}
	return schedules.Check(schedule, catalog)
}

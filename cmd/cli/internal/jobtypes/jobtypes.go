// Package jobtypes turns the configuration's job_types into job types.
package jobtypes

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

// Build returns the configured job types and a Go program's own, by name. An entry
// without a processor adjusts the program's type of that name.
func Build(cfg *config.Config, own []processors.Type) ([]processors.Type, error) {
	if _, err := cfg.ResourceLimits(); err != nil {
		return nil, err
	}
	types := map[string]processors.Type{}
	for _, t := range own {
		if _, repeated := types[t.Name]; repeated {
			return nil, fmt.Errorf("the program brings the job type %q twice", t.Name)
		}
		types[t.Name] = t
	}
	brought := slices.Sorted(maps.Keys(types))
	for _, name := range slices.Sorted(maps.Keys(cfg.JobTypes)) {
		entry := cfg.JobTypes[name]
		t, err := build(cfg, name, types[name], brought)
		if err == nil && len(own) == 0 { // only its code knows the attributes of a program's own type
			err = checkTemplates(cfg, entry)
		}
		if _, hasPlace := errors.AsType[placedError](err); hasPlace {
			return nil, err
		}
		if err != nil {
			return nil, entry.Place.Errorf("job_types.%s: %w", name, err)
		}
		types[name] = t
	}
	if err := checkFlows(cfg, slices.Sorted(maps.Keys(types))); err != nil {
		return nil, err
	}
	return slices.SortedFunc(maps.Values(types), func(a, b processors.Type) int { return cmp.Compare(a.Name, b.Name) }), nil
}

func build(cfg *config.Config, name string, t processors.Type, brought []string) (_ processors.Type, err error) {
	entry, isOwn := cfg.JobTypes[name], t.Name != ""
	if !isOwn && name == config.MaterialType {
		entry.Processor = cmp.Or(entry.Processor, "matmas")
	}
	switch builder, known := builders[entry.Processor]; {
	case isOwn && entry.Processor != "":
		return t, fmt.Errorf("the program brings this job type with its processor. Remove \"processor: %s\", or choose another name", entry.Processor)
	case isOwn:
	case known:
		mapped, err := mapping(cfg, entry)
		if err != nil {
			return t, err
		}
		if t.Processor, err = builder(cfg, entry, mapped); err != nil {
			return t, err
		}
		t.Name, t.Processor = name, withSplitter(t.Processor, entry)
		if entry.Processor == "matmas" {
			t.FormerQueue = matmas.Type().FormerQueue
		}
	case len(brought) > 0:
		return t, fmt.Errorf("it names no processor, and the program brings no such job type. %s", suggest.Sentence(name, brought))
	default:
		return t, fmt.Errorf("the key processor is missing. %s", suggest.Sentence("", slices.Sorted(maps.Keys(builders))))
	}
	return withFollowUps(cfg, adjusted(t, entry), entry)
}

// adjusted lays the keys that an entry sets over a job type.
func adjusted(t processors.Type, entry config.JobType) processors.Type {
	t.Attempts = cmp.Or(entry.Attempts, t.Attempts)
	t.Backoff = cmp.Or(entry.Backoff, t.Backoff)
	t.MaxBackoff = cmp.Or(entry.MaxBackoff, t.MaxBackoff)
	t.Timeout = cmp.Or(entry.Timeout, t.Timeout)
	t.BlacklistAbove = cmp.Or(int64(entry.BlacklistAbove), t.BlacklistAbove)
	t.Priority = cmp.Or(entry.Priority, t.Priority)
	t.Agent = cmp.Or(entry.Agent, t.Agent)
	t.Concurrency = cmp.Or(entry.Concurrency, t.Concurrency)
	t.NodeConcurrency = cmp.Or(entry.NodeConcurrency, entry.Workers, t.NodeConcurrency)
	t.Retention = cmp.Or(entry.Retention, t.Retention)
	if entry.Archive != nil {
		t.Forget = !*entry.Archive
	}
	if len(entry.Resources) > 0 {
		t.Resources = entry.Resources
	}
	if a := entry.Acknowledge; a != nil {
		t.Acknowledge = &processors.Acknowledge{Type: a.Type, Every: a.Every}
	}
	if len(entry.Queue) > 0 {
		t.Queue = queueOf(entry.Queue)
		t.FormerQueue = formerQueueOf(entry.Queue)
		if first := entry.Queue[0]; first.CSV != "" {
			t.Split, t.FormerQueue = perRow(first).split, nil // format 1 had no rows
		}
	}
	if len(entry.Attributes) > 0 {
		t.AttributeValues = attributesOf(entry.Attributes, t.AttributeValues)
	}
	if entry.Map.Source != "" {
		t = readableByJQ(t)
	}
	return t
}

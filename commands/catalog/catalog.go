// Package catalog holds the job types that a process knows, and the rules that their settings must meet.
package catalog

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors"
)

// Catalog is the job types that this process knows, with their defaults filled in.
type Catalog struct {
	types  map[string]processors.Type
	leases lease.Store
}

// New checks the users' types. The built-in ones have reserved names. Only Elsewhere needs the leases.
func New(types, builtIn []processors.Type, leases lease.Store) (*Catalog, error) {
	c := &Catalog{types: map[string]processors.Type{}, leases: leases}
	for _, t := range types {
		if err := CheckType(t); err != nil {
			return nil, err
		}
	}
	for _, t := range slices.Concat(types, builtIn) {
		if _, taken := c.types[t.Name]; taken {
			return nil, fmt.Errorf("there are two job types named %q", t.Name)
		}
		c.types[t.Name] = withDefaults(t)
	}
	return c, nil
}

func withDefaults(t processors.Type) processors.Type {
	t.Attempts = cmp.Or(t.Attempts, 3)
	t.Timeout = cmp.Or(t.Timeout, 10*time.Minute)
	t.Backoff = cmp.Or(t.Backoff, time.Second)
	t.MaxBackoff = cmp.Or(t.MaxBackoff, max(t.Backoff, 10*time.Minute))
	return t
}

// Type returns a job type.
func (c *Catalog) Type(name string) (processors.Type, bool) {
	t, known := c.types[name]
	return t, known
}

// Names lists the job types in order, without those of housekeeping.
func (c *Catalog) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(c.types)), intake.IsReserved)
}

// Elsewhere reports whether a live node knows the type.
func (c *Catalog) Elsewhere(ctx context.Context, name string) (bool, error) {
	view, err := c.leases.View(ctx)
	return slices.ContainsFunc(view.Leases, func(l lease.Lease) bool { return l.Alive && slices.Contains(l.Types, name) }), err
}

// Runnable returns the types that have a processor in this process.
func (c *Catalog) Runnable() map[string]processors.Type {
	types := maps.Clone(c.types)
	maps.DeleteFunc(types, func(_ string, t processors.Type) bool { return t.Processor == nil })
	return types
}

// Policy returns the limits under which a type's jobs start.
func (c *Catalog) Policy(name string) domain.Policy {
	t := c.types[name]
	return domain.Policy{Resources: t.Resources, NodeConcurrency: t.NodeConcurrency}
}

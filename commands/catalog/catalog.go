package app

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/internal/pg/migrate"
	"github.com/jobledger/jobledger/processors"
)

// Catalog is the job types that this process knows, with their defaults filled in.
type Catalog struct {
	types  map[string]processors.Type
	leases lease.Store
}

func newCatalog(types []processors.Type) (*Catalog, error) {
	c := &Catalog{types: map[string]processors.Type{}}
	for _, t := range types {
		if err := CheckType(t); err != nil {
			return nil, err
		}
		if err := c.put(t); err != nil {
			return nil, err
		}
	}
	return c, nil
}

func (c *Catalog) put(t processors.Type) error {
	if _, taken := c.types[t.Name]; taken {
		return fmt.Errorf("there are two job types named %q", t.Name)
	}
	t.Attempts, t.Timeout = cmp.Or(t.Attempts, 3), cmp.Or(t.Timeout, 10*time.Minute)
	t.Backoff = cmp.Or(t.Backoff, time.Second)
	t.MaxBackoff = cmp.Or(t.MaxBackoff, max(t.Backoff, 10*time.Minute))
	c.types[t.Name] = t
	return nil
}

// Type gives a job type.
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

func (c *Catalog) runnable() map[string]processors.Type {
	types := maps.Clone(c.types)
	maps.DeleteFunc(types, func(_ string, t processors.Type) bool { return t.Processor == nil })
	return types
}

func (c *Catalog) migrations() (sets []migrate.Set) {
	for _, name := range slices.Sorted(maps.Keys(c.types)) {
		if migrator, ok := c.types[name].Processor.(processors.Migrator); ok {
			owner, files := migrator.Migrations()
			sets = append(sets, migrate.Set{Name: "processor " + owner, Files: files})
		}
	}
	return sets
}

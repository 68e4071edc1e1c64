package intake

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

// CheckTypes keeps a misspelt job type in a filter from quietly matching nothing. A type is known if this node
// or a live one has it, or if it has had jobs. To a caller who is limited to job types, all others are unknown.
func (d *Dependencies) CheckTypes(ctx context.Context, names ...string) error {
	caller := auth.PrincipalOf(ctx)
	doubtful := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		_, here := d.Catalog.Type(name)
		return here && caller.Sees(name)
	})
	if len(doubtful) == 0 {
		return nil
	}
	known, err := d.knownTypes(ctx)
	if err != nil {
		return err
	}
	known = slices.DeleteFunc(known, func(name string) bool { return !caller.Sees(name) })
	for _, name := range doubtful {
		if _, found := slices.BinarySearch(known, name); found {
			continue
		}
		choices := slices.DeleteFunc(known, IsReserved)
		if len(choices) == 0 {
			return query.BadInput("there is no job type %.100q", name)
		}
		return query.BadInput("there is no job type %.100q. %s", name, suggest.Sentence(name, choices))
	}
	return nil
}

// knownTypes returns them sorted.
func (d *Dependencies) knownTypes(ctx context.Context) ([]string, error) {
	view, err := d.Leases.View(ctx)
	if err != nil {
		return nil, err
	}
	totals, err := d.Reads.Totals(ctx)
	if err != nil {
		return nil, err
	}
	known := d.Catalog.Names()
	for name := range totals {
		known = append(known, name)
	}
	for _, l := range view.Leases {
		if l.Alive {
			known = append(known, l.Types...)
		}
	}
	slices.Sort(known)
	return slices.Compact(known), nil
}

package assembly

import (
	"cmp"
	"context"
	"slices"

	"github.com/jobledger/jobledger/engine"
)

// A feature is a part of the product that wires itself in, from a file of its
// own. Each function may be nil.
type feature struct {
	order int // lower ones come first
	// prepare runs once the database and the log are open. It may add job types.
	prepare func(context.Context, *System) error
	// open runs once there are read models and commands too.
	open func(context.Context, *System) error
	// node adds to a node that is being made, usually a duty.
	node func(*System, *engine.Options) error
}

var features []feature

// add is called as `var _ = add(feature{…})`.
func add(f feature) struct{} {
	features = append(features, f)
	slices.SortStableFunc(features, func(a, b feature) int { return cmp.Compare(a.order, b.order) })
	return struct{}{}
}

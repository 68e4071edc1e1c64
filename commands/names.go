package commands

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

// resolveQueue returns the queue that an operator means, and warnings for a command that
// is to protect it: a mistyped name must not pass for a queue that is safe.
func (c *Commands) resolveQueue(ctx context.Context, name string) (queue string, warnings []string, err error) {
	if err := domain.CheckName("queue name", name); err != nil {
		return "", nil, &Error{Invalid, err}
	}
	if queue, err = c.deps.Reads.ResolveQueue(ctx, name); err != nil {
		return "", nil, err
	}
	if queue != name {
		warnings = append(warnings, fmt.Sprintf("no queue %q has a history, so it is taken to mean %q", name, queue))
	}
	exists, err := c.deps.Reads.HasHistory(ctx, queue)
	if err == nil && !exists {
		warnings = append(warnings, fmt.Sprintf("the queue %q has no history, so this applies only to jobs that come later. Check the spelling", queue))
	}
	return queue, warnings, err
}

// checkResource refuses a resource that neither this process nor a live node knows.
func (c *Commands) checkResource(ctx context.Context, name string) error {
	if _, known := c.deps.Resources[name]; known {
		return nil
	}
	view, err := c.deps.Leases.View(ctx)
	if err != nil {
		return err
	}
	names := slices.Collect(maps.Keys(c.deps.Resources))
	for _, l := range view.Leases {
		if l.Alive {
			names = append(names, l.Resources...)
		}
	}
	if slices.Contains(names, name) {
		return nil
	}
	slices.Sort(names)
	return refuse(NotFound, "there is no resource %.100q. The resources are %q", name, slices.Compact(names))
}

// warnOfAbsence catches a node's mistyped name. It is no error, since a node may be paused before it joins.
func (c *Commands) warnOfAbsence(ctx context.Context, node string) (warnings []string, _ error) {
	view, err := c.deps.Leases.View(ctx)
	if err != nil {
		return nil, err
	}
	var names []string
	for _, l := range view.Leases {
		names = append(names, l.Node)
	}
	if slices.Contains(names, node) {
		return nil, nil
	}
	slices.Sort(names)
	return []string{fmt.Sprintf("there is no node %q, so nothing is held until one joins by that name. The nodes are %q", node, slices.Compact(names))}, nil
}

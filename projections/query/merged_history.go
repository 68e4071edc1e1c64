package query

import (
	"context"
	"slices"
)

// MergedHistory lists the histories of some queues as one, in the ledger's order. An event of a unit that stands in several is listed once.
func (v Visible) MergedHistory(ctx context.Context, names []string, paging Paging) (page Page[Event], _ error) {
	const atOnce = 50 // bounds the events in memory, since each queue may give a whole page
	if err := v.caller.RequireAllTypes("merge the histories of queues"); err != nil {
		return page, err
	}
	length, err := paging.length()
	if err != nil {
		return page, err
	}
	// Queues that are read later may have later events. A cursor after one of those would skip the others'.
	head, err := v.reads.CatchUp(ctx)
	if err != nil {
		return page, err
	}
	queues, err := v.reads.existingQueues(ctx, names)
	if err != nil {
		return page, err
	}
	var events []Event
	var more bool
	for some := range slices.Chunk(queues, atOnce) {
		pages, err := v.reads.Histories(ctx, some, paging)
		if err != nil {
			return page, err
		}
		for _, one := range pages {
			known := slices.DeleteFunc(one.Items, func(e Event) bool { return e.Mark.Position > head })
			more = more || one.More && len(known) == length
			events = append(events, known...)
		}
		slices.SortStableFunc(events, compareEvents)
		events = slices.CompactFunc(events, func(a, b Event) bool { return a.Mark == b.Mark })
		events = events[:min(len(events), length+1)]
	}
	page = NewPage(events, length, eventCursor)
	page.More = page.More || more
	return page, nil
}

// existingQueues returns the queues that the names mean, and refuses a name that means none.
func (r *Reads) existingQueues(ctx context.Context, names []string) (queues []string, err error) {
	if len(names) == 0 || len(names) > MaxRelated {
		return nil, refuse(ErrBadInput, "%d queues are named; name from 1 to %d", len(names), MaxRelated)
	}
	queues = make([]string, len(names))
	for i, name := range names {
		if queues[i], err = r.ResolveQueue(ctx, name); err != nil {
			return nil, err
		}
	}
	found, err := r.QueuesByName(ctx, queues)
	if i := slices.Index(found, nil); err == nil && i >= 0 {
		return nil, refuse(ErrNotFound, "there is no queue %.200q", names[i])
	}
	return queues, err
}

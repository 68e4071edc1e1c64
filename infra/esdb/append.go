package esdb

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/internal/ledger"
)

func (l *eventLog) Append(ctx context.Context, entries []ledger.Entry) ([]ledger.Receipt, error) {
	return during(ctx, l, func(ctx context.Context) ([]ledger.Receipt, error) {
		if len(entries) == 0 {
			return nil, nil
		}
		c, repeats, err := newCall(entries)
		if err == nil {
			err = l.append(ctx, c)
		}
		if err != nil {
			return nil, err
		}
		receipts := make([]ledger.Receipt, len(entries))
		for _, item := range c {
			receipts[item.index] = item.receipt
		}
		repeats.Answer(entries, receipts)
		return receipts, nil
	})
}

// call is the entries of one Append that are to be written.
type call []*item

type item struct {
	draft
	index   int
	wave    int32
	entry   *ledger.Entry // only for the caller's goroutine
	receipt ledger.Receipt
}

func newCall(entries []ledger.Entry) (call, ledger.Repeats, error) {
	repeats, err := ledger.CheckCall(entries)
	if err != nil {
		return nil, nil, err
	}
	c := make(call, 0, len(entries))
	for i := range entries {
		d, err := newDraft(&entries[i])
		if err != nil {
			return nil, nil, err
		}
		if _, repeat := repeats[i]; !repeat {
			c = append(c, &item{draft: d, index: i, entry: &entries[i]})
		}
	}
	return c, repeats, nil
}

func (i *item) guards() bool { return i.kind != ledger.Submission }
func (i *item) keyed() bool  { return len(i.entry.Keys) > 0 }

func (c call) size() (size int) {
	for _, item := range c {
		size += item.size
	}
	return size
}

// append decides how a call is written. Only one append to one stream is atomic, and only
// PostgreSQL can hold a key, so all other submissions pass through the outbox.
func (l *eventLog) append(ctx context.Context, c call) error {
	mixed, keyed := slices.ContainsFunc(c, (*item).guards), slices.ContainsFunc(c, (*item).keyed)
	oneStream := !slices.ContainsFunc(c, func(i *item) bool { return i.entry.Stream != c[0].entry.Stream })
	switch {
	case mixed && keyed:
		return l.appendInRuns(ctx, c)
	case mixed:
		return l.appendDirectly(ctx, slices.Collect(slices.Chunk(c, 1)))
	case keyed || !oneStream || c.size() > maxAppendBytes:
		return l.appendThroughOutbox(ctx, c)
	}
	return l.appendDirectly(ctx, []call{c})
}

// appendInRuns keeps the order between entries that take different ways.
func (l *eventLog) appendInRuns(ctx context.Context, c call) error {
	if err := l.checkKeys(ctx, c); err != nil {
		return err
	}
	for len(c) > 0 {
		n := 1
		for n < len(c) && c[n].guards() == c[0].guards() {
			n++
		}
		if err := l.append(ctx, c[:n]); err != nil {
			return err
		}
		c = c[n:]
	}
	return nil
}

// appendDirectly writes each part whole, to its one stream.
func (l *eventLog) appendDirectly(ctx context.Context, parts []call) error {
	pieces := make([]*piece, len(parts))
	for i, part := range parts {
		pieces[i] = &piece{stream: part[0].entry.Stream, items: part}
	}
	return l.writeAll(ctx, pieces)
}

// writeAll queues pieces for the writers, and waits until all are done or one fails.
func (l *eventLog) writeAll(ctx context.Context, pieces []*piece) error {
	outcomes := make(chan error, len(pieces))
	for _, p := range pieces {
		p.wanted, p.outcome = ctx, outcomes
	}
	l.writeQueue.add(pieces)
	for range pieces {
		select {
		case err := <-outcomes:
			if err != nil {
				return err
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

package esdb

import (
	"context"
	"errors"
	"io"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
)

// scanPage is how many events a scan asks for at most in one call.
const scanPage = 4096

// drain hands over what a read returns, until each says stop. A missing stream is an empty one.
func drain(read *client.ReadStream, each func(*client.RecordedEvent) (more bool)) error {
	defer read.Close()
	for {
		resolved, err := read.Recv()
		switch {
		case errors.Is(err, io.EOF) || hasCode(err, client.ErrorCodeResourceNotFound):
			return nil
		case err != nil:
			return err
		case !each(resolved.OriginalEvent()):
			return nil
		}
	}
}

// readOne returns a stream's first event from a revision on, or nil.
func readOne(ctx context.Context, c *client.Client, stream string, direction client.Direction, from client.StreamPosition) (one *client.RecordedEvent, err error) {
	read, err := c.ReadStream(ctx, stream, client.ReadStreamOptions{Direction: direction, From: from}, 1)
	if err != nil {
		return nil, err
	}
	err = drain(read, func(r *client.RecordedEvent) bool { one = r; return true })
	return one, err
}

// readAll returns events of $all. A position must be that of a record; forwards it is included, backwards not.
func (l *eventLog) readAll(ctx context.Context, direction client.Direction, from client.AllPosition, count int) (events []event, err error) {
	err = l.clients.do(ctx, func(ctx context.Context, c *client.Client) error {
		events = nil
		read, err := c.ReadAll(ctx, client.ReadAllOptions{Direction: direction, From: from}, uint64(count))
		if err != nil {
			return err
		}
		return drain(read, func(r *client.RecordedEvent) bool {
			events = append(events, l.format.read(r))
			return true
		})
	})
	return events, err
}

// end stands for a stream's last revision.
const end = -1

// scan hands over a stream's events from a revision on, until each says stop. It expects to need so many.
func (l *eventLog) scan(ctx context.Context, stream string, direction client.Direction, from int64, expected int, each func(event) (more bool)) error {
	step, more := int64(1), true
	if direction == client.Backwards {
		step = -1
	}
	for page := min(expected, scanPage); more; page = min(4*page, scanPage) {
		err := l.clients.do(ctx, func(ctx context.Context, c *client.Client) error {
			if !more { // the last try failed after it had given all that was wanted
				return nil
			}
			opts := client.ReadStreamOptions{Direction: direction, From: client.End{}}
			if from != end {
				opts.From = client.Revision(uint64(from))
			}
			read, err := c.ReadStream(ctx, l.format.prefix+stream, opts, uint64(page))
			if err != nil {
				return err
			}
			got := 0
			err = drain(read, func(r *client.RecordedEvent) bool {
				e := l.format.read(r)
				got, from = got+1, e.revision+step
				more = each(e) && from >= 0
				return more
			})
			more = more && (err != nil || got == page)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// closingAt returns a stream's latest closing at or below a revision, or nil.
func (l *eventLog) closingAt(ctx context.Context, stream string, revision int64) (closing *event, err error) {
	err = l.scan(ctx, stream, client.Backwards, revision, 1, func(e event) bool {
		if e.closes() {
			closing = &e
		}
		return closing == nil
	})
	return closing, err
}

// seek returns a stream's first closing that has reached something, or nil. All later ones must have reached it too.
// Streams are indexed by revision alone, so it gallops back from the end and then bisects.
func (l *eventLog) seek(ctx context.Context, stream string, reached func(*event) bool) (*event, error) {
	best, err := l.closingAt(ctx, stream, end)
	if err != nil || best == nil || !reached(best) {
		return nil, err
	}
	// No closing below low has reached it.
	for low, stride := int64(0), int64(1); low < best.first(); stride = min(2*stride, best.revision) {
		probe := max(best.first()-stride, (low+best.first()-1)/2)
		closing, err := l.closingAt(ctx, stream, probe)
		switch {
		case err != nil:
			return nil, err
		case closing != nil && reached(closing):
			best = closing
		default:
			low = probe + 1
		}
	}
	return best, nil
}

// complete returns the commit of a closing. It has no records if it was dropped.
func (l *eventLog) complete(ctx context.Context, closing event) (commit stored, err error) {
	var a assembler
	if closing.Index > 0 {
		err = l.scan(ctx, closing.stream, client.Forwards, closing.first(), closing.Index, func(e event) bool {
			if e.revision < closing.revision {
				a.add(e)
			}
			return e.revision+1 < closing.revision
		})
	}
	commit, _ = a.add(closing)
	return commit, err
}

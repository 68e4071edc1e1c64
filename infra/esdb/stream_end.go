package esdb

import (
	"context"
	"sync"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
)

// streamEnd is where a stream ends: all that its next writer needs.
type streamEnd struct {
	revision int64 // -1 for a stream that has never had an event
	marks
}

// maxCachedEnds is how many streams' ends one generation of the cache holds.
const maxCachedEnds = 50_000

// endCache remembers the ends of the streams that were written lately. One that is out of date costs a refused append.
type endCache struct {
	mu         sync.Mutex
	young, old map[string]streamEnd
}

func (c *endCache) get(stream string) (streamEnd, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.find(stream)
}

func (c *endCache) find(stream string) (streamEnd, bool) {
	known, ok := c.young[stream]
	if !ok {
		known, ok = c.old[stream]
	}
	return known, ok
}

func (c *endCache) offer(stream string, offered streamEnd) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if known, ok := c.find(stream); ok && known.revision > offered.revision {
		return
	}
	if c.young == nil || len(c.young) >= maxCachedEnds {
		c.young, c.old = map[string]streamEnd{}, c.young
	}
	c.young[stream] = offered
}

// readStreamEnd asks the server. A refused append names the stream's revision only in its text, and never its marks.
func (l *eventLog) readStreamEnd(ctx context.Context, stream string) (streamEnd, error) {
	now, closed := streamEnd{revision: -1}, false
	err := l.scan(ctx, stream, client.Backwards, end, 1, func(e event) bool {
		now.revision = max(now.revision, e.revision)
		closed = e.closes()
		if closed {
			now.marks = e.streamEnd().marks
		}
		return !closed
	})
	if err == nil && !closed {
		err = l.clients.do(ctx, func(ctx context.Context, c *client.Client) error {
			m, err := readMetadata(ctx, c, l.format.prefix+stream)
			now.revision, now.marks = max(now.revision, m.Before-1), m.Marks
			return err
		})
	}
	if err == nil {
		l.endCache.offer(stream, now)
	}
	return now, err
}

// expecting makes an append conditional on a stream's last revision. Only then is a retry durably idempotent.
func expecting(revision int64) client.AppendToStreamOptions {
	if revision < 0 {
		return client.AppendToStreamOptions{ExpectedRevision: client.NoStream{}}
	}
	return client.AppendToStreamOptions{ExpectedRevision: client.Revision(uint64(revision))}
}

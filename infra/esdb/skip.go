package esdb

import (
	"context"
	"fmt"

	client "github.com/EventStore/EventStore-Client-Go/v4/esdb"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
)

const (
	// fillerStream is a system stream, so no subscription is sent its events.
	fillerStream = "$jobledger-filler"
	fillerBytes  = 512 << 10
	// skipMargin is some thousands of jobs. It is no larger, since every byte of it is written.
	skipMargin = 32 << 20
)

// SkipPast is ledger.Skipper. A position is an offset in the server's log, so it is passed by writing filler.
func (l *eventLog) SkipPast(ctx context.Context, position domain.Position) error {
	_, err := during(ctx, l, func(ctx context.Context) (struct{}, error) {
		// The limit on the stream lets the next scavenge take the filler away.
		reached, err := l.pad(ctx, "$$"+fillerStream, client.EventData{EventType: "$metadata", ContentType: client.ContentTypeJson, Data: []byte(`{"$maxCount":1}`)})
		filler := client.EventData{EventType: "$filler", ContentType: client.ContentTypeBinary, Data: make([]byte, fillerBytes)}
		for err == nil && reached <= position+skipMargin {
			reached, err = l.pad(ctx, fillerStream, filler)
		}
		return struct{}{}, err
	})
	if err != nil {
		return fmt.Errorf("move the ledger's end past position %d: %w", position, err)
	}
	return nil
}

// pad appends an event that does no harm if it is written twice, and returns its position.
func (l *eventLog) pad(ctx context.Context, stream string, event client.EventData) (position domain.Position, err error) {
	err = l.clients.do(ctx, func(ctx context.Context, c *client.Client) error {
		event.EventID = uuid.New()
		written, err := c.AppendToStream(ctx, stream, client.AppendToStreamOptions{ExpectedRevision: client.Any{}}, event)
		if err == nil {
			position = domain.Position(written.CommitPosition)
		}
		return err
	})
	return position, err
}

// Package publish is the processor that hands each job's payload to a message broker, through any Watermill Publisher.
//
// The message's id is the job's, so a consumer can tell a repeat. While the broker
// takes no messages, jobs wait in order and use no attempt.
package publish

import (
	"context"
	"errors"
	"strconv"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/tracing"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
)

// ErrRejected marks a Publisher's error as one about the message or its topic, which
// uses one of the job's attempts. Any other error means that the broker is away.
var ErrRejected = errors.New("the broker rejected the message")

// Options says where to publish.
type Options struct {
	// Publisher must return only once the broker has the message. It stays the caller's to close.
	Publisher message.Publisher
	Topic     string
	// Map makes the message in each attempt. Without it the payload is sent as it is.
	Map processors.Mapping
}

// New makes the processor.
func New(opts Options) (processors.Processor, error) {
	if opts.Publisher == nil || opts.Topic == "" {
		return nil, errors.New("a publish processor needs a Publisher and a Topic")
	}
	return processors.Func(func(ctx context.Context, job *processors.Job) error {
		if skip, err := idoc.SkipTest(job); skip {
			return err
		}
		body, err := opts.Map.Apply(ctx, job)
		if err != nil {
			return err
		}
		msg := message.NewMessageWithContext(ctx, job.ID.String(), body.Data)
		msg.Metadata = message.Metadata{
			"Jobledger-Job-Id":  job.ID.String(),
			"Jobledger-Type":    job.Type,
			"Jobledger-Queue":   job.Queue,
			"Jobledger-Attempt": strconv.Itoa(job.Attempt),
			"Jobledger-Fence":   strconv.FormatUint(job.Fence, 10),
		}
		if body.ContentType != "" {
			msg.Metadata.Set("Content-Type", body.ContentType)
		}
		tracing.Inject(ctx, msg.Metadata.Set)
		err = opts.Publisher.Publish(opts.Topic, msg)
		if err == nil {
			return nil
		}
		err = redact.Prefix("publish to "+opts.Topic, err)
		if errors.Is(err, ErrRejected) || errors.Is(ctx.Err(), context.Canceled) {
			return err
		}
		return processors.Unavailable(err, 0)
	}), nil
}

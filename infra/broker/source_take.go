package broker

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/internal/tracing"
)

const (
	// returnsKey is the header in which a quorum queue counts how often a message was given back.
	returnsKey = "x-delivery-count"
	// manyReturns is half the number after which RabbitMQ 4 drops a message by default.
	manyReturns = 10
)

// consumer is a source at work.
type consumer struct {
	Source
	host bridge.Host
	// unacknowledged is the last message taken, if its subscription ended first. The broker delivers it again.
	unacknowledged *bridge.Message
}

func (c *consumer) run(ctx context.Context, report *channels.Reporter) error {
	err := c.consume(ctx, report)
	if ctx.Err() != nil {
		c.unacknowledged = nil // another node will get it
	}
	return err
}

func (c *consumer) consume(ctx context.Context, report *channels.Reporter) error {
	subscribed, unsubscribe := context.WithCancel(ctx)
	defer unsubscribe()
	messages, err := c.Subscriber.Subscribe(subscribed, c.Topic)
	if err != nil {
		return fmt.Errorf("subscribe to %s: %w", c.Topic, err)
	}
	report.Healthy()
	var late *bridge.Message
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case msg, open := <-messages:
			if !open {
				c.unacknowledged = cmp.Or(late, c.unacknowledged)
				return fmt.Errorf("the subscription to %s has ended", c.Topic)
			}
			m := c.submission(msg)
			if err := c.take(ctx, report, msg, m); err != nil {
				msg.Nack()
				return err
			}
			c.unacknowledged, late = nil, nil
			if msg.Context().Err() != nil {
				late = &m
			}
			msg.Ack()
			report.Active()
		}
	}
}

func (c *consumer) submission(msg *message.Message) bridge.Message {
	m := bridge.Message{
		Type: c.Type, Queues: c.Queues, Priority: c.Priority, Sender: "source:" + c.Name, Source: c.Topic,
		ContentType: msg.Metadata.Get(contentTypeKey), Payload: msg.Payload,
	}
	if queue := msg.Metadata.Get(c.QueueHeader); c.QueueHeader != "" && queue != "" {
		m.Queues = append(slices.Clone(c.Queues), queue)
	}
	if !c.Unordered {
		m.DefaultQueue = m.Sender
	}
	m.Key = c.key(msg.UUID, m)
	return m
}

// key makes an idempotency key of any id. A message without one gets a key that lasts for as long as this process knows the message.
func (c *consumer) key(id string, m bridge.Message) string {
	if id == "" {
		if last := c.unacknowledged; last != nil && slices.Equal(last.Payload, m.Payload) && slices.Equal(last.Queues, m.Queues) {
			return last.Key
		}
		id = uuid.NewString()
	}
	key := "source:" + c.Name + ":" + id
	if domain.CheckName("", key) != nil {
		return fmt.Sprintf("source:%s:%x", c.Name, sha256.Sum256([]byte(id)))
	}
	return key
}

// take makes a message's job or sets it aside, and fails only when ctx ends. Meanwhile the message is
// held rather than given back, since those behind it could then overtake it.
func (c *consumer) take(ctx context.Context, report *channels.Reporter, msg *message.Message, m bridge.Message) error {
	var refusal error
	copied := false
	err := keepTrying(ctx, report, func() (err error) {
		refusal, err = c.submit(ctx, msg, m)
		if err != nil && !copied {
			copied = c.copyIfAtRisk(ctx, msg, m) == nil
		}
		return err
	})
	if err != nil || refusal == nil {
		return err
	}
	m.Reason, m.Summary = domain.CleanText(refusal.Error()), redact.Summary(refusal)
	if c.DeadLetters != nil {
		m.Original = "the dead letter topic " + c.DeadLetterTopic
		if err := keepTrying(ctx, report, func() error { return c.sendDeadLetter(ctx, msg, m.Reason) }); err != nil {
			return err
		}
	}
	if err := keepTrying(ctx, report, func() error { return c.host.Reject(ctx, m) }); err != nil {
		return err
	}
	report.Rejected(fmt.Errorf("the message %.60q: %w", msg.UUID, refusal))
	return nil
}

// keepTrying repeats a step until it succeeds or ctx ends.
func keepTrying(ctx context.Context, report *channels.Reporter, step func() error) error {
	for {
		err := step()
		if err == nil {
			return nil
		}
		if ctx.Err() == nil {
			report.Failing(err)
		}
		if err := retry.Sleep(ctx, time.Second); err != nil {
			return err
		}
	}
}

func (c *consumer) submit(ctx context.Context, msg *message.Message, m bridge.Message) (refusal, err error) {
	if c.QueueHeader != "" && msg.Metadata.Get(c.QueueHeader) == "" {
		return redact.Own(fmt.Errorf("it lacks the header %s, which names its queue", c.QueueHeader)), nil
	}
	ctx = tracing.Extract(ctx, msg.Metadata.Get(tracing.ParentHeader), msg.Metadata.Get(tracing.StateHeader))
	return c.host.Submit(ctx, m)
}

// copyIfAtRisk lists a waiting message as refused if the broker may soon drop it. Each restart of its consumer brings that nearer.
func (c *consumer) copyIfAtRisk(ctx context.Context, msg *message.Message, m bridge.Message) error {
	returns, _ := strconv.Atoi(msg.Metadata.Get(returnsKey)) // other queues do not count
	if returns < manyReturns {
		return nil
	}
	m.Reason = fmt.Sprintf("it has gone back to the broker %d times without becoming a job, and the broker may drop it. "+
		"This is a copy: discard it if the job has been made since, and submit it otherwise", returns)
	m.Summary = m.Reason
	return c.host.Reject(ctx, m)
}

func (c *consumer) sendDeadLetter(ctx context.Context, msg *message.Message, reason string) error {
	letter, size := message.NewMessageWithContext(ctx, msg.UUID, msg.Payload), 0
	for _, name := range slices.Sorted(maps.Keys(msg.Metadata)) {
		if n := len(name) + len(msg.Metadata[name]); size+n <= maxMetadataBytes {
			letter.Metadata[name], size = msg.Metadata[name], size+n
		}
	}
	letter.Metadata[reasonKey], letter.Metadata[sourceKey] = reason, c.Name
	if err := c.DeadLetters.Publish(c.DeadLetterTopic, letter); err != nil {
		return fmt.Errorf("set aside the message %.60q, which cannot become a job: %w", msg.UUID, err)
	}
	return nil
}

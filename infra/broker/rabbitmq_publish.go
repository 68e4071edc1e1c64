package broker

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"
	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/jobledger/jobledger/processors/publish"
)

const (
	confirmTimeout  = time.Minute
	unconfirmed     = 256 // messages of one call
	maxIdleChannels = 64
)

// publishChannel is an AMQP channel that one call has to itself, so that whatever comes back on it is that call's.
type publishChannel struct {
	*amqp.Channel
	returned chan amqp.Return
	ended    chan *amqp.Error
}

// Publish returns once the broker has confirmed the messages, or the first one's context ends.
// If one reaches no queue or is refused, the error wraps publish.ErrRejected.
func (r *RabbitMQ) Publish(topic string, messages ...*message.Message) error {
	if err := checkShort(topic); err != nil {
		return fmt.Errorf("%w: %w", publish.ErrRejected, err)
	}
	for some := range slices.Chunk(messages, unconfirmed) {
		err := r.publish(topic, some)
		// The client sets Recover for the errors that close a channel and leave the connection open.
		if refusal, ok := errors.AsType[*amqp.Error](err); ok && refusal.Server && refusal.Recover {
			return fmt.Errorf("%w: %s", publish.ErrRejected, refusal.Reason)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *RabbitMQ) publish(topic string, messages []*message.Message) error {
	ctx, cancel := context.WithTimeout(messages[0].Context(), confirmTimeout)
	defer cancel()
	c, err := r.publisher(ctx)
	if err != nil {
		return err
	}
	defer c.guard(ctx)()
	if r.exchange == "" {
		if err := c.declare(topic); err != nil {
			return err
		}
	}
	p, err := c.publishChannel()
	if err != nil {
		return err
	}
	if err = p.send(ctx, r.exchange, topic, messages); err != nil {
		c.declared.Delete(topic)
	} else {
		select {
		case c.idle <- p:
			return nil
		default:
		}
	}
	_ = p.Close() // the outcome is known already
	return err
}

func (r *RabbitMQ) publisher(ctx context.Context) (*connection, error) {
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if r.closed {
		return nil, errClosed
	}
	var err error
	if r.publishing == nil || r.publishing.IsClosed() {
		r.publishing, err = r.connect(ctx)
	}
	return r.publishing, err
}

func (c *connection) publishChannel() (publishChannel, error) {
	select {
	case p := <-c.idle:
		if !p.IsClosed() {
			return p, nil
		}
	default:
	}
	ch, err := c.Channel()
	if err != nil {
		return publishChannel{}, err
	}
	p := publishChannel{ch, ch.NotifyReturn(make(chan amqp.Return, unconfirmed)), ch.NotifyClose(make(chan *amqp.Error, 1))}
	return p, ch.Confirm(false)
}

func (p publishChannel) send(ctx context.Context, exchange, key string, messages []*message.Message) error {
	confirms := make([]*amqp.DeferredConfirmation, len(messages))
	for i, msg := range messages {
		publishing, err := marshal(msg)
		if err == nil {
			const mandatory = true
			confirms[i], err = p.PublishWithDeferredConfirm(exchange, key, mandatory, false, publishing)
		}
		if err != nil {
			return p.cause(err)
		}
	}
	for _, confirm := range confirms {
		confirmed, err := confirm.WaitContext(ctx)
		if err != nil {
			return fmt.Errorf("the broker has not confirmed the message: %w", err)
		}
		if !confirmed {
			return p.cause(errors.New("the broker did not take the message; its queue may be full"))
		}
	}
	// The broker confirms a message that reaches no queue too, but returns it first.
	select {
	case back, open := <-p.returned:
		if open {
			return fmt.Errorf("%w: the exchange %q routes the key %q to no queue (%s)", publish.ErrRejected, exchange, key, back.ReplyText)
		}
	default:
	}
	return nil
}

// cause returns the error with which the channel was closed, if it was.
func (p publishChannel) cause(otherwise error) error {
	select {
	case err := <-p.ended:
		if err != nil {
			return err
		}
	default:
	}
	return otherwise
}

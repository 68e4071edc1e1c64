package broker

import (
	"context"
	"sync"

	"github.com/ThreeDotsLabs/watermill/message"
	amqp "github.com/rabbitmq/amqp091-go"
)

// Subscribe returns a queue's messages in order, as its only consumer, so that a deposed leader's
// cannot be overtaken. The channel closes when the connection is lost; subscribe again then.
// The context of an unacknowledged message ends with it, and that message will come again. A stream is refused.
func (r *RabbitMQ) Subscribe(ctx context.Context, queue string) (<-chan *message.Message, error) {
	if err := checkShort(queue); err != nil {
		return nil, err
	}
	c, err := r.connect(ctx)
	if err != nil {
		return nil, err
	}
	ch, deliveries, err := c.consume(ctx, queue)
	if err != nil {
		c.close()
		return nil, err
	}
	messages, err := r.subscriptions.start(ctx, func(ctx context.Context, out chan<- *message.Message) {
		defer c.close()
		defer c.guard(ctx)()
		ctx, cancel := context.WithCancel(ctx)
		var watching sync.WaitGroup
		defer watching.Wait()
		defer cancel()
		lost := ch.NotifyClose(make(chan *amqp.Error, 1))
		watching.Go(func() {
			select {
			case <-lost: //nolint:errcheck // whoever uses the channel next gets the error
				cancel()
			case <-ctx.Done():
			}
		})
		for {
			select {
			case <-ctx.Done():
				return
			case d, open := <-deliveries:
				if !open || !handOver(ctx, out, d) || d.Ack(false) != nil {
					return
				}
			}
		}
	})
	if err != nil {
		c.close()
	}
	return messages, err
}

// handOver repeats a message itself until it is acknowledged. The broker would put it behind those that it has sent since.
func handOver(ctx context.Context, out chan<- *message.Message, d amqp.Delivery) bool {
	msg, err := unmarshal(d)
	return err == nil && deliverUntilAcked(ctx, out, msg) == nil
}

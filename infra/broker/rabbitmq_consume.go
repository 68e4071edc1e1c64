package broker

import (
	"context"
	"errors"
	"fmt"
	"strings"

	amqp "github.com/rabbitmq/amqp091-go"
	"golang.org/x/mod/semver"

	"github.com/jobledger/jobledger/internal/redact"
)

// prefetch is how many messages of a classic queue a subscription holds in memory.
const prefetch = 8

var errStream = redact.Own(errors.New("the topic is a stream, which hands a consumer only what arrives while it listens, so messages would be lost. " +
	"Bind a quorum or classic queue to the exchange that feeds the stream, and name that as the topic"))

var errOtherConsumer = redact.Own(errors.New("the queue has another consumer, and order needs its exclusive use. " +
	"A frozen node lets go within seconds; any other program must be stopped"))

// queueType is how the broker stores a queue.
type queueType uint8

const (
	classicQueue queueType = iota
	quorumQueue
	streamQueue
)

// consume makes the connection a queue's only consumer. The channel is that on which the deliveries come.
//
// A second consumer would overtake the messages that the first holds. A quorum queue ignores
// a claim to be exclusive, and a queue with a single active consumer refuses it, so consumers are counted too.
func (c *connection) consume(ctx context.Context, queue string) (*amqp.Channel, <-chan amqp.Delivery, error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	defer c.guard(ctx)()
	if err := c.declare(queue); err != nil {
		return nil, nil, err
	}
	kind, err := c.typeOf(queue)
	if err != nil {
		return nil, nil, err
	}
	window := prefetch
	switch kind {
	case streamQueue:
		return nil, nil, errStream
	case quorumQueue:
		window = 1 // it counts each return of a message against that message, and may put it behind others
	}
	if err := c.requireConsumers(queue, 0); err != nil {
		return nil, nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, nil, err // the count is too old to go by
	}
	ch, deliveries, err := c.startConsumer(queue, window, true)
	if refusal, ok := errors.AsType[*amqp.Error](err); ok && refusal.Code == amqp.AccessRefused {
		ch, deliveries, err = c.startConsumer(queue, window, false)
	}
	if err != nil {
		return nil, nil, err
	}
	return ch, deliveries, c.requireConsumers(queue, 1)
}

func (c *connection) startConsumer(queue string, window int, exclusive bool) (*amqp.Channel, <-chan amqp.Delivery, error) {
	ch, err := c.Channel()
	if err != nil {
		return nil, nil, err
	}
	if err := ch.Qos(window, 0, false); err != nil {
		return nil, nil, err
	}
	const autoAck = false
	deliveries, err := ch.Consume(queue, "", autoAck, exclusive, false, false, nil)
	return ch, deliveries, err
}

func (c *connection) requireConsumers(queue string, want int) error {
	return c.withChannel(func(ch *amqp.Channel) error {
		state, err := ch.QueueDeclarePassive(queue, true, false, false, false, nil)
		switch {
		case err != nil:
			return err
		case state.Consumers > want:
			return errOtherConsumer
		case state.Consumers < want:
			return errors.New("the broker cannot tell at the moment who consumes it")
		}
		return nil
	})
}

// typeOf asks for a stream's offset, since AMQP has no way to ask for a queue's type.
// Other queues refuse that before they deliver anything, and only the refusal's text names their type.
func (c *connection) typeOf(queue string) (queueType, error) {
	version, _ := c.Properties["version"].(string)
	if c.Properties["product"] != "RabbitMQ" || strings.HasPrefix(version, "3.") && semver.Compare("v"+version, "v3.9") < 0 {
		return quorumQueue, nil // it would accept the question; this is the careful answer
	}
	err := c.withChannel(func(ch *amqp.Channel) error {
		if err := ch.Qos(1, 0, false); err != nil {
			return err
		}
		_, err := ch.Consume(queue, "", false, false, false, false, amqp.Table{"x-stream-offset": "next"})
		return err
	})
	refusal, refused := errors.AsType[*amqp.Error](err)
	switch {
	case err == nil:
		return streamQueue, nil
	case !refused || refusal.Code != amqp.PreconditionFailed:
		return 0, fmt.Errorf("find out the queue's type: %w", err)
	case strings.HasSuffix(refusal.Reason, "rabbit_classic_queue"):
		return classicQueue, nil
	}
	return quorumQueue, nil
}

package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"sync"
	"time"

	"github.com/ThreeDotsLabs/watermill"
	watermillamqp "github.com/ThreeDotsLabs/watermill-amqp/v3/pkg/amqp"
	"github.com/ThreeDotsLabs/watermill/message"
	amqp "github.com/rabbitmq/amqp091-go"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/internal/redact"
)

const (
	connectTimeout = 10 * time.Second
	// heartbeat decides how soon the broker takes a frozen node's queue away from it.
	heartbeat = 5 * time.Second
	// farewell is how long a call that nobody waits for any more may take to end in order.
	farewell = 2 * time.Second
	// maxShortString is AMQP's limit for names and properties.
	maxShortString = 255
)

// RabbitMQOptions says which broker to use.
type RabbitMQOptions struct {
	// URL is amqp://user:password@host/vhost, or amqps with the optional parameters cacertfile, certfile and keyfile.
	URL string
	// Exchange, if set, must exist, and takes what is published with the topic as its routing key.
	// Otherwise, and for subscriptions, a topic is a queue, which is declared durable if it is missing.
	Exchange string
}

// RabbitMQ is a Watermill Publisher and Subscriber, with the message format and the queues of
// watermill-amqp. Unlike that package's own, it notices a message that reaches no queue, reads those of
// any publisher, keeps their order through a Nack, and says when the broker is away. It connects on first use.
type RabbitMQ struct {
	url, exchange string
	subscriptions subscriptions

	turn       chan struct{} // guards the next two, and can be waited for with a deadline
	publishing *connection
	closed     bool
}

// NewRabbitMQ checks the options.
func NewRabbitMQ(opts RabbitMQOptions) (*RabbitMQ, error) {
	if err := redact.CheckURL(opts.URL); err != nil {
		return nil, err
	}
	// Without the check for a host, the client would assume one.
	u, err := url.Parse(opts.URL)
	if _, invalid := amqp.ParseURI(opts.URL); err != nil || invalid != nil || u.Hostname() == "" {
		return nil, errors.New("the URL of a broker must look like amqp://user:password@host/vhost. In a password, write special characters as %XX")
	}
	return &RabbitMQ{url: opts.URL, exchange: opts.Exchange, turn: make(chan struct{}, 1)}, checkShort(opts.Exchange)
}

func checkShort(name string) error {
	if len(name) > maxShortString {
		return fmt.Errorf("the name %.40q… has %d bytes; AMQP's limit is %d", name, len(name), maxShortString)
	}
	return nil
}

// Close ends the subscriptions and the connections.
func (r *RabbitMQ) Close() error {
	r.subscriptions.close()
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	r.closed = true
	if r.publishing != nil {
		r.publishing.close()
	}
	return nil
}

type connection struct {
	*amqp.Connection
	socket   net.Conn
	declared sync.Map            // the queues that are known to exist
	idle     chan publishChannel // for publishing
}

func (r *RabbitMQ) connect(ctx context.Context) (c *connection, err error) {
	ctx, cancel := context.WithTimeout(ctx, connectTimeout)
	defer cancel()
	c = &connection{idle: make(chan publishChannel, maxIdleChannels)}
	settled := func() bool { return true }
	properties := amqp.NewConnectionProperties()
	properties.SetClientConnectionName("jobledger")
	c.Connection, err = amqp.DialConfig(r.url, amqp.Config{
		Heartbeat: heartbeat, Properties: properties, Locale: "en_US",
		Dial: func(network, address string) (_ net.Conn, err error) {
			if c.socket, err = new(net.Dialer).DialContext(ctx, network, address); err == nil {
				settled = context.AfterFunc(ctx, c.cut)
			}
			return c.socket, err
		},
	})
	if !settled() {
		err = ctx.Err()
	}
	if err != nil {
		if c.socket != nil {
			c.cut()
		}
		return nil, fmt.Errorf("no connection to %s: %w", cmp.Or(channels.Shown(r.url), "the broker"), err)
	}
	return c, nil
}

// cut ends every call on the connection. The client's own calls heed no context.
func (c *connection) cut() { _ = c.socket.Close() }

func (c *connection) close() {
	defer time.AfterFunc(farewell, c.cut).Stop()
	_ = c.Close() // whatever was not confirmed or acknowledged comes again
	c.cut()
}

// guard cuts the connection unless release is called soon after ctx has ended.
func (c *connection) guard(ctx context.Context) (release func()) {
	released := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		select {
		case <-released:
		case <-time.After(farewell):
			c.cut()
		}
	})
	return func() {
		stop()
		close(released)
	}
}

// declare leaves a queue that exists as it is, whatever its arguments.
func (c *connection) declare(queue string) error {
	if _, known := c.declared.Load(queue); known {
		return nil
	}
	err := c.withChannel(func(ch *amqp.Channel) error {
		_, err := ch.QueueDeclarePassive(queue, true, false, false, false, nil)
		return err
	})
	if refusal, ok := errors.AsType[*amqp.Error](err); ok && refusal.Code == amqp.NotFound {
		err = c.withChannel(func(ch *amqp.Channel) error {
			config := watermillamqp.NewDurableQueueConfig("")
			return config.TopologyBuilder.BuildTopology(ch, watermillamqp.BuildTopologyParams{QueueName: queue}, config, watermill.NopLogger{})
		})
	}
	if err == nil {
		c.declared.Store(queue, true)
	}
	return err
}

func (c *connection) withChannel(use func(*amqp.Channel) error) error {
	ch, err := c.Channel()
	if err != nil {
		return err
	}
	defer ch.Close()
	return use(ch)
}

// marshal also sets the properties that consumers other than Watermill look at.
func marshal(msg *message.Message) (amqp.Publishing, error) {
	p, err := watermillamqp.DefaultMarshaler{}.Marshal(msg)
	if len(msg.UUID) <= maxShortString {
		p.MessageId = msg.UUID
	}
	if contentType := msg.Metadata.Get(contentTypeKey); len(contentType) <= maxShortString {
		p.ContentType = contentType
	}
	return p, err
}

// unmarshal reads any publisher's message. Of its headers, lists and tables are left out.
func unmarshal(d amqp.Delivery) (*message.Message, error) {
	headers := amqp.Table{contentTypeKey: d.ContentType}
	for name, value := range d.Headers {
		switch value := value.(type) {
		case nil, amqp.Table, []any:
		case []byte:
			headers[name] = string(value)
		default:
			headers[name] = fmt.Sprint(value)
		}
	}
	d.Headers = headers
	msg, err := watermillamqp.DefaultMarshaler{}.Unmarshal(d)
	if err != nil {
		return nil, err
	}
	msg.UUID = cmp.Or(msg.UUID, d.MessageId)
	return msg, nil
}

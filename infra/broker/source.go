// Package broker links Jobledger to message brokers, through Watermill.
//
// A [Source] makes jobs of a Subscriber's messages, a [Relay] hands the ledger's events to a
// Publisher, and a [Ledger] is a Subscriber to them. Each goes into jobledger.Options.Bridges.
// [RabbitMQ] is a Publisher and Subscriber for them; any other of Watermill's does as well.
package broker

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/bridge"
	"github.com/jobledger/jobledger/internal/channel"
	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/retry"
)

const (
	contentTypeKey = "Content-Type"
	reasonKey      = "Jobledger-Reason"
	sourceKey      = "Jobledger-Source"

	maxNameBytes = 128
	// maxMetadataBytes is how much of its own metadata a dead letter keeps, since brokers bound that too.
	maxMetadataBytes = 32 << 10
)

// Source makes a job of each message of a topic, one after another, on the cluster's leader.
// A message is acknowledged once its job is durable, and one whose id has come before makes no second job.
type Source struct {
	Name       string             // shown in status, and part of the jobs' actor and idempotency keys
	Subscriber message.Subscriber // stays yours to close
	Topic      string

	Type string
	// Queues come after the one that the job type works out.
	Queues []string
	// QueueHeader names the metadata in which each message must name a further queue.
	QueueHeader string

	// DeadLetters takes the messages that cannot become jobs, with the cause in the metadata
	// Jobledger-Reason. Without it they are kept in the list of refused messages.
	DeadLetters     message.Publisher
	DeadLetterTopic string // the topic and ".dead" by default
}

// Attach is called by Jobledger.
func (s Source) Attach(_ context.Context, host bridge.Host) (*bridge.Duty, error) {
	s.DeadLetterTopic = cmp.Or(s.DeadLetterTopic, s.Topic+".dead")
	err := cmp.Or(checkName(s.Name), host.CheckType(s.Type))
	switch {
	case s.Subscriber == nil || s.Topic == "":
		err = errors.New("it needs a Subscriber and a Topic")
	case s.DeadLetterTopic == s.Topic:
		err = errors.New("its dead letters would go back to its own topic")
	}
	for _, queue := range s.Queues {
		err = cmp.Or(err, domain.CheckName("queue name", queue))
	}
	if err != nil {
		return nil, fmt.Errorf("the source %.60q: %w", s.Name, err)
	}
	info := channel.Info{Name: s.Name, Kind: "broker", JobType: s.Type}
	if rabbit, ok := s.Subscriber.(*RabbitMQ); ok {
		info.Kind, info.Address = "amqp", rabbit.url
	}
	return &bridge.Duty{Info: info, Run: func(ctx context.Context, report *channel.Reporter) error {
		return s.run(ctx, host, report)
	}}, nil
}

func checkName(name string) error {
	if len(name) > maxNameBytes {
		return fmt.Errorf("the name has %d bytes; the limit is %d", len(name), maxNameBytes)
	}
	return domain.CheckName("name", name)
}

func (s Source) run(ctx context.Context, host bridge.Host, report *channel.Reporter) error {
	ctx, unsubscribe := context.WithCancel(ctx)
	defer unsubscribe()
	messages, err := s.Subscriber.Subscribe(ctx, s.Topic)
	if err != nil {
		return fmt.Errorf("subscribe to %s: %w", s.Topic, err)
	}
	report.Healthy()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case msg, open := <-messages:
			if !open {
				return fmt.Errorf("the subscription to %s has ended", s.Topic)
			}
			// The message is held rather than given back, since those behind it could then overtake it.
			for err := s.take(ctx, host, report, msg); err != nil; err = s.take(ctx, host, report, msg) {
				if ctx.Err() == nil {
					report.Failing(err)
				}
				if retry.Sleep(ctx, time.Second) != nil {
					msg.Nack()
					return ctx.Err()
				}
			}
			msg.Ack()
			report.Active()
		}
	}
}

func (s Source) take(ctx context.Context, host bridge.Host, report *channel.Reporter, msg *message.Message) error {
	m := bridge.Message{
		Type: s.Type, Queues: s.Queues, Key: s.key(msg.UUID), Sender: "source:" + s.Name, Source: s.Topic,
		ContentType: msg.Metadata.Get(contentTypeKey), Payload: msg.Payload,
	}
	var refusal error
	if s.QueueHeader != "" {
		if queue := msg.Metadata.Get(s.QueueHeader); queue != "" {
			m.Queues = append(slices.Clone(s.Queues), queue)
		} else {
			refusal = redact.Own(fmt.Errorf("it lacks the header %s, which names its queue", s.QueueHeader))
		}
	}
	if refusal == nil {
		var err error
		if refusal, err = host.Submit(ctx, m); refusal == nil {
			return err
		}
	}
	m.Reason, m.Summary = domain.CleanText(refusal.Error()), redact.Summary(refusal)
	if err := s.setAside(ctx, host, msg, m); err != nil {
		return fmt.Errorf("set aside the message %.60q, which cannot become a job: %w", msg.UUID, err)
	}
	report.Rejected(fmt.Errorf("the message %.60q: %w", msg.UUID, refusal))
	return nil
}

// key makes an idempotency key of any id. A message without one cannot be told from its repeat.
func (s Source) key(id string) string {
	key := "source:" + s.Name + ":" + id
	switch {
	case id == "":
		return ""
	case domain.CheckName("", key) != nil:
		return fmt.Sprintf("source:%s:%x", s.Name, sha256.Sum256([]byte(id)))
	}
	return key
}

func (s Source) setAside(ctx context.Context, host bridge.Host, msg *message.Message, m bridge.Message) error {
	if s.DeadLetters == nil {
		return host.Refused.Keep(ctx, m)
	}
	letter, size := message.NewMessageWithContext(ctx, msg.UUID, msg.Payload), 0
	for _, name := range slices.Sorted(maps.Keys(msg.Metadata)) {
		if n := len(name) + len(msg.Metadata[name]); size+n <= maxMetadataBytes {
			letter.Metadata[name], size = msg.Metadata[name], size+n
		}
	}
	letter.Metadata[reasonKey], letter.Metadata[sourceKey] = m.Reason, s.Name
	return s.DeadLetters.Publish(s.DeadLetterTopic, letter)
}

// Package broker links Jobledger to message brokers, through Watermill.
//
// A [Source] makes jobs of a Subscriber's messages, a [Relay] hands the ledger's events to a
// Publisher, and a [Ledger] is a Subscriber to them. Each goes into jobledger.Options.Bridges.
// [RabbitMQ] is a Publisher and Subscriber for them; any other of Watermill's does as well.
package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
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
	// Unordered gives each job that has no queue one of its own. Otherwise they share the queue source:NAME.
	Unordered bool
	// Priority is by default the job type's.
	Priority domain.Priority

	// DeadLetters takes the messages that cannot become jobs, with the cause in the metadata
	// Jobledger-Reason. With or without it, they are kept in the list of refused messages.
	DeadLetters     message.Publisher
	DeadLetterTopic string // the topic and ".dead" by default
}

// Attach is called by Jobledger.
func (s Source) Attach(_ context.Context, host bridge.Host) (*bridge.Duty, error) {
	s.DeadLetterTopic = cmp.Or(s.DeadLetterTopic, s.Topic+".dead")
	err := cmp.Or(checkName(s.Name), host.CheckType(s.Type), s.Priority.Check())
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
	info := channels.Info{Name: s.Name, Kind: "broker", JobType: s.Type}
	if rabbit, ok := s.Subscriber.(*RabbitMQ); ok {
		info.Kind, info.Address = "amqp", rabbit.url
	}
	working := &consumer{Source: s, host: host}
	return &bridge.Duty{Info: info, Run: working.run}, nil
}

func checkName(name string) error {
	if len(name) > maxNameBytes {
		return fmt.Errorf("the name has %d bytes; the limit is %d", len(name), maxNameBytes)
	}
	return domain.CheckName("name", name)
}

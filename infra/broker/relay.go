package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/ThreeDotsLabs/watermill/message"

	"github.com/jobledger/jobledger/engine/channels"
	"github.com/jobledger/jobledger/engine/channels/bridge"
)

// Relay publishes the ledger's events, each as an [Event], in order and at least once, on the
// cluster's leader. It keeps a checkpoint under its name, which a rebuild leaves alone.
type Relay struct {
	Name      string
	Publisher message.Publisher // stays yours to close
	Topic     string

	Events      []string // such as JobFailed; none means all
	QueuePrefix string   // if set, only the events in the streams of queues that begin with it
	// FromStart makes a new relay begin with the oldest event in the live log, instead of the next to come.
	FromStart bool
}

// Attach is called by Jobledger.
func (r Relay) Attach(ctx context.Context, host bridge.Host) (*bridge.Duty, error) {
	f := feed{host: host, checkpoint: "relay " + r.Name, events: r.Events, prefix: r.QueuePrefix}
	err := cmp.Or(checkName(r.Name), checkEvents(r.Events))
	if r.Publisher == nil || r.Topic == "" {
		err = errors.New("it needs a Publisher and a Topic")
	}
	if err == nil { // here, so that it misses nothing that happens before there is a leader
		_, err = f.start(ctx, r.FromStart)
	}
	if err != nil {
		return nil, fmt.Errorf("the relay %.60q: %w", r.Name, err)
	}
	info := channels.Info{Name: r.Name, Kind: "relay"}
	if rabbit, ok := r.Publisher.(*RabbitMQ); ok {
		info.Address = rabbit.url
	}
	return &bridge.Duty{Info: info, Run: func(ctx context.Context, report *channels.Reporter) error {
		at, err := f.start(ctx, r.FromStart)
		if err != nil {
			return err
		}
		return f.follow(ctx, &at, func(messages []*message.Message) error {
			if len(messages) == 0 {
				report.Healthy()
				return nil
			}
			if err := r.Publisher.Publish(r.Topic, messages...); err != nil {
				return fmt.Errorf("publish to %s: %w", r.Topic, err)
			}
			report.Active()
			return nil
		})
	}}, nil
}

package config

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/redact"
)

const maxTopicBytes = 250 // AMQP's limit, less room for ".dead"

// BrokerKeys is the message brokers, and the relays that publish to them.
type BrokerKeys struct {
	Brokers map[string]Broker `key:"brokers"`
	Relays  map[string]Relay  `key:"relays"`
	Exports Exports           `key:"exports"`
}

// Broker is one entry of brokers: a RabbitMQ that job types and relays publish to.
type Broker struct {
	URL string `key:"url"`
}

// Relay is one entry of relays: events of the ledger that go to a broker.
type Relay struct {
	Place Place
	Publish
	Events      []string `key:"events"`
	QueuePrefix string   `key:"queue_prefix"`
	From        string   `key:"from" oneof:"now start" default:"now"`
}

// Exports is the section exports.
type Exports struct {
	// Retention is when a finished export is deleted, with no copy in cold storage. Zero means never.
	Retention time.Duration `key:"retention" min:"1s"`
}

// check leaves the URL out of its message, since any part of it may be a secret.
func (b *Broker) check(at keys) error {
	if u, err := url.Parse(b.URL); err != nil || u.Hostname() == "" || u.Scheme != "amqp" && u.Scheme != "amqps" {
		return at.errorf("url", "this is not a URL such as amqp://user:password@host/vhost. In a password, write special characters as %%XX")
	}
	if err := redact.CheckURL(b.URL); err != nil {
		return at.errorf("url", "%w", err)
	}
	return nil
}

func (r *Relay) check(at keys) error {
	if at.has("events") && len(r.Events) == 0 {
		return at.errorf("events", "the list is empty. Leave the key out to relay every event")
	}
	for _, name := range r.Events {
		if _, known := domain.NewFact(name); !known {
			return at.errorf("events", "there is no event type %.60q. They are named like JobCreated, JobSucceeded and JobFailed", name)
		}
	}
	return nil
}

func (b *BrokerKeys) check(keys) error {
	for _, name := range slices.Sorted(maps.Keys(b.Relays)) {
		if _, err := b.BrokerURL(b.Relays[name].Broker); err != nil {
			return b.Relays[name].Place.Errorf("relays.%s: %w", name, err)
		}
	}
	return nil
}

// BrokerURL returns the URL of an entry of brokers.
func (b *BrokerKeys) BrokerURL(name string) (string, error) {
	broker, known := b.Brokers[name]
	switch {
	case known:
		return broker.URL, nil
	case len(b.Brokers) == 0:
		return "", fmt.Errorf("there is no broker %.60q. Give its url under the key brokers", name)
	}
	return "", fmt.Errorf("there is no broker %.60q. %s", name, suggest.Sentence(name, slices.Sorted(maps.Keys(b.Brokers))))
}

func checkTopic(at keys, key, topic string) error {
	if len(topic) > maxTopicBytes {
		return at.errorf(key, "it has %d bytes; the limit is %d", len(topic), maxTopicBytes)
	}
	return nil
}

// Publish is where the publish processor, or a relay, sends its messages.
type Publish struct {
	Broker   string `key:"broker"`
	Exchange string `key:"exchange"`
	Topic    string `key:"topic"`
}

func (p *Publish) check(at keys) error {
	if p.Broker == "" || p.Topic == "" {
		return at.errorf("", "publishing needs a broker and a topic")
	}
	return cmp.Or(checkTopic(at, "topic", p.Topic), checkTopic(at, "exchange", p.Exchange))
}

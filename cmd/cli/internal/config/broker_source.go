package config

import (
	"cmp"
	"net/url"
)

// BrokerSourceKeys is the keys of a source that reads a broker.
type BrokerSourceKeys struct {
	Topic       string `key:"topic"`
	DeadLetter  string `key:"dead_letter"`
	QueueHeader string `key:"queue_header"`
}

// IsBroker reports whether the source is a queue of RabbitMQ.
func (s *Source) IsBroker() bool { return sourceKinds[s.Scheme()].keys == brokerKind.keys }

func checkBrokerSource(s *Source, _ *url.URL, at keys) error {
	switch {
	case s.Topic == "":
		return at.errorf("", "a source at a broker needs a topic: the name of the queue to consume")
	case s.DeadLetter == s.Topic:
		return at.errorf("dead_letter", "dead letters would go back to the source's own topic")
	}
	return cmp.Or((&Broker{s.URL}).check(at), checkTopic(at, "topic", s.Topic), checkTopic(at, "dead_letter", s.DeadLetter))
}

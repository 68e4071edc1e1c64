package config

import "cmp"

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

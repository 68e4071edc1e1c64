package config

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBadBrokerSettingsAreRefusedWithoutTheirSecrets(t *testing.T) {
	const main = "brokers: {main: {url: 'amqp://u:secret@127.0.0.1'}}\n"
	for text, cause := range map[string]string{
		"brokers: {main: {url: 'http://u:secret@127.0.0.1'}}":                                 "not a URL such as amqp://",
		main + "relays: {r: {broker: mian, topic: t}}":                                        `line 2: relays.r: there is no broker "mian"`,
		main + "relays: {r: {broker: main}}":                                                  "needs a broker and a topic",
		main + "relays: {r: {broker: main, topic: t, events: [Failed]}}":                      `no event type "Failed"`,
		main + "relays: {r: {broker: main, topic: t, events: []}}":                            "the list is empty",
		main + "job_types: {t: {processor: publish, broker: main}}":                           "needs a broker and a topic",
		"sources: {s: {url: 'amqp://u:secret@127.0.0.1', type: t}}":                           "needs a topic",
		"sources: {s: {url: 'amqp:///', type: t, topic: a}}":                                  "not a URL such as amqp://",
		"sources: {s: {url: 'amqp://u:secret@127.0.0.1', type: t, topic: a, dead_letter: a}}": "own topic",
	} {
		if _, err := parse("jobledger.yaml", []byte(text)); assert.ErrorContains(t, err, cause, text) {
			assert.NotContains(t, err.Error(), "secret")
		}
	}
}

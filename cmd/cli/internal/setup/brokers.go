package setup

import (
	"maps"
	"slices"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/suggest"
	"github.com/jobledger/jobledger/infra/broker"
)

func addBridges(in *Installation, opts *app.Options) error {
	connect := func(url, exchange string) (*broker.RabbitMQ, error) {
		rabbit, err := broker.NewRabbitMQ(broker.RabbitMQOptions{URL: url, Exchange: exchange})
		if err == nil {
			in.OnClose(rabbit.Close)
		}
		return rabbit, err
	}
	for _, name := range slices.Sorted(maps.Keys(in.Config.Sources)) {
		s := in.Config.Sources[name]
		if !s.IsBroker() {
			continue
		}
		rabbit, err := connect(s.URL, "")
		if err != nil {
			return s.Place.Errorf("sources.%s: %w", name, err)
		}
		opts.Bridges = append(opts.Bridges, broker.Source{
			Name: name, Subscriber: rabbit, Topic: s.Topic, Type: s.Type, Queues: s.Queues, QueueHeader: s.QueueHeader,
			Unordered: s.Unordered(), Priority: s.Priority, DeadLetters: rabbit, DeadLetterTopic: s.DeadLetter,
		})
	}
	for _, name := range slices.Sorted(maps.Keys(in.Config.Relays)) {
		r := in.Config.Relays[name]
		rabbit, err := connect(in.Config.Brokers[r.Broker].URL, r.Exchange)
		if err != nil {
			return r.Place.Errorf("relays.%s: %w", name, err)
		}
		opts.Bridges = append(opts.Bridges, broker.Relay{
			Name: name, Publisher: rabbit, Topic: r.Topic, Events: r.Events, QueuePrefix: r.QueuePrefix, FromStart: r.From == "start",
		})
	}
	return nil
}

func checkBrokerSources(cfg *config.Config, types []string) error {
	for _, name := range slices.Sorted(maps.Keys(cfg.Sources)) {
		if s := cfg.Sources[name]; s.IsBroker() && !slices.Contains(types, s.Type) {
			return s.Place.Errorf("sources.%s: there is no job type %.100q. %s", name, s.Type, suggest.Sentence(s.Type, types))
		}
	}
	return nil
}

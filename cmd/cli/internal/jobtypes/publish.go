package jobtypes

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/publish"
)

// buildPublish's connection is made with the first job, and lasts as long as the process.
func buildPublish(cfg *config.Config, entry config.JobType) (processors.Processor, error) {
	url, err := cfg.BrokerURL(entry.Broker)
	if err != nil {
		return nil, err
	}
	rabbit, err := broker.NewRabbitMQ(broker.RabbitMQOptions{URL: url, Exchange: entry.Exchange})
	if err != nil {
		return nil, err
	}
	return publish.New(publish.Options{Publisher: rabbit, Topic: entry.Topic})
}

package jobtypes

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/jq"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/processors/publish"
	"github.com/jobledger/jobledger/processors/script"
	"github.com/jobledger/jobledger/processors/webhook"
)

// builders makes each processor that the configuration can name.
var builders = map[string]func(*config.Config, config.JobType, processors.Mapping) (processors.Processor, error){
	"matmas":  buildMatmas,
	"route":   buildRoute,
	"http":    buildHTTP,
	"file":    buildFile,
	"exec":    buildExec,
	"publish": buildPublish,
}

func buildExec(cfg *config.Config, entry config.JobType, mapped processors.Mapping) (processors.Processor, error) {
	command := entry.Command
	if entry.Script != "" {
		command = append(slices.Clip(command), string(entry.Script))
	}
	return script.New(script.Options{
		Command: command, Dir: string(entry.Dir), Env: entry.Env, Secrets: cfg.Secrets(), Workers: entry.Workers, Map: mapped,
	})
}

func buildHTTP(cfg *config.Config, entry config.JobType, mapped processors.Mapping) (processors.Processor, error) {
	succeeds, err := expression(cfg, entry.Succeeds, true)
	if err != nil {
		return nil, err
	}
	options := webhook.Options{
		URL: entry.URL, Method: entry.Method, Headers: entry.Headers, Map: mapped,
		CACert: string(entry.CACert), ClientCert: string(entry.ClientCert), ClientKey: string(entry.ClientKey),
		OAuth2: (*webhook.OAuth2)(entry.OAuth2), Sign: entry.Sign,
	}
	if succeeds != nil {
		options.Succeeds = func(ctx context.Context, job *processors.Job) (bool, error) {
			return succeeds.Holds(ctx, jq.InputOf(job))
		}
	}
	return webhook.New(options)
}

// buildPublish's connection is made with the first job, and lasts as long as the process.
func buildPublish(cfg *config.Config, entry config.JobType, mapped processors.Mapping) (processors.Processor, error) {
	url, err := cfg.BrokerURL(entry.Broker)
	if err != nil {
		return nil, err
	}
	rabbit, err := broker.NewRabbitMQ(broker.RabbitMQOptions{URL: url, Exchange: entry.Exchange})
	if err != nil {
		return nil, err
	}
	return publish.New(publish.Options{Publisher: rabbit, Topic: entry.Topic, Map: mapped})
}

func buildMatmas(*config.Config, config.JobType, processors.Mapping) (processors.Processor, error) {
	return matmas.Type().Processor, nil
}

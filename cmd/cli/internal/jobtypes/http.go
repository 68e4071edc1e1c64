package jobtypes

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/webhook"
)

func buildHTTP(_ *config.Config, entry config.JobType) (processors.Processor, error) {
	keys := entry.HTTP
	return webhook.New(webhook.Options{
		URL: keys.URL, Headers: keys.Headers, CACert: string(keys.CACert), ClientCert: string(keys.ClientCert), ClientKey: string(keys.ClientKey),
	})
}

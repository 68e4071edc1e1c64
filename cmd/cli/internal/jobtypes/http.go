package jobtypes

import (
	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/webhook"
)

func buildHTTP(_ *config.Config, entry config.JobType) (processors.Processor, error) {
	return webhook.New(webhook.Options{URL: entry.URL})
}

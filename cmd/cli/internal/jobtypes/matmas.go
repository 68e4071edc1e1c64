package jobtypes

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/matmas"
)

func buildMatmas(*config.Config, config.JobType) (processors.Processor, error) {
	return matmas.Type().Processor, nil
}

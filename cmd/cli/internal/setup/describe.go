package setup

import (
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/internal/configuration"
)

// Describe returns the configuration as the ledger records it. The program's own job types are listed without a processor.
func (in *Installation) Describe(key settings.Key) *configuration.Draft {
	draft := in.Config.Describe(key)
	if material := draft.JobTypes[config.MaterialType]; material.Processor == "" {
		material.Processor = "matmas"
		draft.JobTypes[config.MaterialType] = material
	}
	for _, t := range in.Types {
		own := draft.JobTypes[t.Name]
		own.Processor = ""
		draft.JobTypes[t.Name] = own
	}
	return draft
}

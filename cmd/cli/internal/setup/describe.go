package setup

import (
	"slices"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/internal/cluster/settings"
	"github.com/jobledger/jobledger/processors"
)

// Describe returns the configuration as the ledger records it. The program's own job types are listed without a processor.
func (in *Installation) Describe(key settings.Key) *configuration.Draft {
	draft := in.Config.Describe(key)
	for _, t := range in.Types {
		if _, configured := draft.JobTypes[t.Name]; !configured {
			draft.JobTypes[t.Name] = configuration.JobType{}
		}
		delete(draft.Settings, "job_types."+t.Name) // an empty section, where there will be settings
	}
	isBrought := slices.ContainsFunc(in.Types, func(t processors.Type) bool { return t.Name == config.MaterialType })
	if material := draft.JobTypes[config.MaterialType]; material.Processor == "" && !isBrought {
		const name = "job_types." + config.MaterialType
		material.Processor = "matmas"
		draft.JobTypes[config.MaterialType] = material
		draft.Settings[name+".processor"] = configuration.Value{Text: material.Processor}
		delete(draft.Settings, name)
	}
	return draft
}

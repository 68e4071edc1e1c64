package setup

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/commands/catalog"
	"github.com/jobledger/jobledger/processors/export"
)

func addConfiguredTypes(in *Installation, opts *app.Options) error {
	types, err := jobtypes.Build(in.Config, in.Types)
	if err != nil {
		return err
	}
	opts.QueueRules = map[string]string{}
	for _, t := range types {
		entry, configured := in.Config.JobTypes[t.Name]
		// Open would refuse it too, but cannot name the line.
		if err := catalog.CheckType(t); err != nil && configured {
			return entry.Place.Errorf("job_types.%s: %w", t.Name, err)
		}
		if entry.Agent != "" && entry.Map.Source != "" {
			return entry.Map.Place.Errorf("job_types.%s.map: a mapping is not sent to the agent %s. Give the job type its map in the agent's own configuration", t.Name, entry.Agent)
		}
		if len(entry.Queue) > 0 {
			rule, _ := json.Marshal(entry.Queue) // it has only strings
			opts.QueueRules[t.Name] = fmt.Sprintf("%x", sha256.Sum256(rule))
		}
	}
	opts.Types = append(opts.Types, types...)
	opts.Resources, err = in.Config.ResourceLimits()
	return err
}

func addExportType(in *Installation, opts *app.Options) error {
	var source export.Source
	opts.OnOpen = append(opts.OnOpen, func(s *app.System) { source = export.Source{Reads: s.Reads, Pool: s.QueryPool} })
	t := export.Type(func() export.Source { return source })
	t.Retention = in.Config.Exports.Retention
	t.Forget = t.Retention > 0
	opts.Types = append(opts.Types, t)
	return nil
}

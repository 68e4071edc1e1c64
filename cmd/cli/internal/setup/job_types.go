package setup

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/commands/catalog"
	"github.com/jobledger/jobledger/processors/export"
)

func addConfiguredTypes(in *Installation, opts *app.Options) error {
	types, err := jobtypes.Build(in.Config, in.Types)
	if err != nil {
		return err
	}
	for _, t := range types {
		// Open would refuse it too, but cannot name the line.
		if entry, configured := in.Config.JobTypes[t.Name]; configured {
			if err := catalog.CheckType(t); err != nil {
				return entry.Place.Errorf("job_types.%s: %w", t.Name, err)
			}
		}
	}
	opts.Types = append(opts.Types, types...)
	opts.QueueRules, err = queueRules(in.Config)
	return err
}

// queueRules returns, for each job type with a configured queue, a text that changes whenever that does.
func queueRules(cfg *config.Config) (map[string]string, error) {
	rules := map[string]string{}
	for name, entry := range cfg.JobTypes {
		if entry.Queue == nil {
			continue
		}
		rule, err := json.Marshal(entry.Queue)
		if err != nil {
			return nil, err
		}
		rules[name] = fmt.Sprintf("%x", sha256.Sum256(rule))
	}
	return rules, nil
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

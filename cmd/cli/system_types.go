package cli

import (
	"context"

	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/internal/assembly"
)

func init() { addAdapter(addConfiguredTypes) }

func addConfiguredTypes(_ context.Context, in *installation, opts *assembly.Options) error {
	types, err := jobtypes.Build(in.config, in.opts.Types)
	if err != nil {
		return err
	}
	for _, t := range types {
		// Open would refuse it too, but cannot name the line.
		if entry, configured := in.config.JobTypes[t.Name]; configured {
			if err := assembly.CheckType(t); err != nil {
				return entry.Place.Errorf("job_types.%s: %w", t.Name, err)
			}
		}
	}
	opts.Types = append(opts.Types, types...)
	return nil
}

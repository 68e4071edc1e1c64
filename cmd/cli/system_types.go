package cli

import (
	"context"

	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/internal/assembly"
)

func init() { addAdapter(addConfiguredTypes) }

func addConfiguredTypes(_ context.Context, in *installation, opts *assembly.Options) error {
	types, err := jobtypes.Build(in.config, in.opts.Types)
	opts.Types = append(opts.Types, types...)
	return err
}

package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/cmd/cli/internal/jobtypes"
	"github.com/jobledger/jobledger/internal/assembly"
)

func init() { addAdapter(func(*pflag.FlagSet) adapter { return addConfiguredTypes }) }

func addConfiguredTypes(_ context.Context, in *installation, opts *assembly.Options) error {
	types, err := jobtypes.Build(in.config, in.opts.Types)
	opts.Types = append(opts.Types, types...)
	return err
}

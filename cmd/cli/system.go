package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/internal/assembly"
)

// An adapter changes what is about to be opened: its ledger, job types or projections.
type adapter func(ctx context.Context, in *installation, opts *assembly.Options) error

var adapters []func(*pflag.FlagSet) adapter

// addAdapter adds an adapter to every command that opens the system. Declare may
// give those commands flags, and is called once for each of them.
func addAdapter(declare func(*pflag.FlagSet) adapter) { adapters = append(adapters, declare) }

// adapterSet is the adapters as one command has declared them.
type adapterSet []adapter

// declareAdapters gives a command the adapters' flags.
func declareAdapters(flags *pflag.FlagSet) (set adapterSet) {
	for _, declare := range adapters {
		set = append(set, declare(flags))
	}
	return set
}

// options says what there is to open. Without a database's URL, it starts the installation's own PostgreSQL.
func (set adapterSet) options(ctx context.Context, in *installation) (opts assembly.Options, err error) {
	opts = assembly.Options{Projections: in.opts.Projections, MaxPayload: int64(in.config.MaxPayload), Logger: in.logger}
	for _, adapt := range set {
		if err := adapt(ctx, in, &opts); err != nil {
			return opts, err
		}
	}
	opts.URL, err = in.databaseURL(ctx)
	return opts, err
}

// open migrates the system too. It is closed with the installation.
func (set adapterSet) open(ctx context.Context, in *installation) (*assembly.System, error) {
	opts, err := set.options(ctx, in)
	if err != nil {
		return nil, err
	}
	system, err := assembly.Open(ctx, opts)
	if err == nil {
		in.onClose(func() error { system.Close(); return nil })
	}
	return system, err
}

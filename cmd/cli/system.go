package cli

import (
	"context"
	"errors"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/internal/assembly"
)

// An adapter changes what is about to be opened: its ledger, job types or projections.
type adapter func(ctx context.Context, in *installation, opts *assembly.Options) error

var adapters []func(*pflag.FlagSet) adapter

// addAdapter adds an adapter to every command that opens the system. Declare may
// give those commands flags, and is called once for each of them.
func addAdapter(declare func(*pflag.FlagSet) adapter) { adapters = append(adapters, declare) }

// systemFlags gives a command the adapters' flags, and the means to open the system,
// which migrates it. The system is closed with the installation.
func systemFlags(flags *pflag.FlagSet) func(context.Context, *installation) (*assembly.System, error) {
	var declared []adapter
	for _, declare := range adapters {
		declared = append(declared, declare(flags))
	}
	return func(ctx context.Context, in *installation) (_ *assembly.System, err error) {
		opts := assembly.Options{Projections: in.opts.Projections, MaxPayload: int64(in.config.MaxPayload), Logger: in.logger}
		for _, adapt := range declared {
			if err := adapt(ctx, in, &opts); err != nil {
				return nil, err
			}
		}
		if in.config.Ledger != "" && opts.Ledger == nil {
			return nil, errUnknownLedger
		}
		if opts.URL, err = in.databaseURL(ctx); err != nil {
			return nil, err
		}
		system, err := assembly.Open(ctx, opts)
		if err == nil {
			in.onClose(func() error { system.Close(); return nil })
		}
		return system, err
	}
}

var errUnknownLedger = errors.New("this program has no adapter for the configured ledger. Leave the key ledger out to keep the log in PostgreSQL")

package cli

import (
	"cmp"
	"context"

	"github.com/spf13/pflag"

	"github.com/jobledger/jobledger/infra/esdb"
	"github.com/jobledger/jobledger/internal/assembly"
)

func init() {
	addAdapter(func(flags *pflag.FlagSet) adapter {
		url := flags.String("ledger", "", "the `URL` of an EventStoreDB for the log, esdb://…; without one, the log lies in PostgreSQL")
		withVariables(flags, "ledger")
		return func(_ context.Context, in *installation, opts *assembly.Options) (err error) {
			if in.config.Ledger = cmp.Or(*url, in.config.Ledger); in.config.Ledger != "" {
				opts.Ledger, err = esdb.New(esdb.Options{URL: in.config.Ledger})
			}
			return err
		}
	})
}

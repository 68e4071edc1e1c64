package cli

import (
	"context"

	"github.com/jobledger/jobledger/infra/esdb"
	"github.com/jobledger/jobledger/internal/assembly"
)

func init() { addAdapter(addLedger) }

func addLedger(_ context.Context, in *installation, opts *assembly.Options) (err error) {
	if in.config.Ledger != "" {
		opts.Ledger, err = esdb.New(esdb.Options{URL: in.config.Ledger})
	}
	return err
}

package cli

import (
	"context"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/esdb"
)

func init() { addAdapter(addLedger) }

func addLedger(_ context.Context, in *installation, opts *app.Options) (err error) {
	if in.config.Ledger != "" {
		opts.Ledger, err = esdb.New(esdb.Options{URL: in.config.Ledger})
	}
	return err
}

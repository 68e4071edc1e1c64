package cli

import (
	"context"

	"github.com/jobledger/jobledger/infra/coldstore"
	"github.com/jobledger/jobledger/internal/assembly"
	"github.com/jobledger/jobledger/internal/config"
	"github.com/jobledger/jobledger/internal/ledger"
)

func init() { addAdapter(addColdStore) }

func addColdStore(_ context.Context, in *installation, opts *assembly.Options) (err error) {
	opts.ColdStore, err = openColdStore(in.config.Housekeeping, true)
	return err
}

// openColdStore gives nil if none is configured.
func openColdStore(tasks config.Housekeeping, create bool) (store ledger.ColdStore, err error) {
	if tasks.Storage == "" {
		return nil, nil
	}
	if store, err = coldstore.Open(coldstore.Options{URL: tasks.Storage, Create: create}); err != nil {
		return nil, tasks.Place.Errorf("housekeeping.storage: %w", err)
	}
	return store, nil
}

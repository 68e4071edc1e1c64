package cli

import (
	"context"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/infra/coldstore"
)

func init() { addAdapter(addColdStore) }

func addColdStore(_ context.Context, in *installation, opts *app.Options) (err error) {
	tasks := in.config.Housekeeping
	if tasks.Storage == "" {
		return nil
	}
	if opts.ColdStore, err = coldstore.Open(coldstore.Options{URL: tasks.Storage, Create: !in.onlyLooks}); err != nil {
		return tasks.Place.Errorf("housekeeping.storage: %w", err)
	}
	return nil
}

package generations

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
	"golang.org/x/sync/errgroup"
)

const (
	// indexesAtOnce lets one index be sorted while another is written.
	indexesAtOnce = 2
	noTimeout     = `SET LOCAL statement_timeout = 0`
	// Most keys lie in order already. One process with enough memory sees that and does not sort; several have to merge.
	indexing = noTimeout + `; SET LOCAL max_parallel_maintenance_workers = 0;
		SELECT set_config(name, greatest(setting::bigint, 128 * 1024)::text, true) FROM pg_settings WHERE name = 'maintenance_work_mem';`
)

// BulkLoad is a quicker way to rebuild a projection. It leaves out whatever only readers
// need, and adds that in one go once it has caught up.
type BulkLoad struct {
	// NewFold is told whether the tables are still empty.
	NewFold func(empty bool) Fold
	// Complete adds the rows that the bulk load's fold has left out.
	Complete func(ctx context.Context, tx pgx.Tx) error
	// Indexes are statements beside Spec.Tables. Each must be harmless if it is run again.
	Indexes []string
}

// ErrNotBulkLoadable is how a bulk load's fold declines a batch. The bulk load is then completed, and the ordinary fold takes over.
var ErrNotBulkLoadable = errors.New("the commits cannot be applied during a bulk load")

func (f *follower) newFold() Fold {
	if f.bulk {
		return f.spec.BulkLoad.NewFold(f.position == 0)
	}
	return f.spec.NewFold()
}

// complete makes a bulk load an ordinary generation. Each index has a transaction of its own, so that a failover wastes little.
func (f *follower) complete(ctx context.Context) error {
	group, going := errgroup.WithContext(ctx)
	group.SetLimit(indexesAtOnce)
	for _, index := range f.spec.BulkLoad.Indexes {
		group.Go(func() error {
			return f.transact(going, "FOR SHARE", func(tx pgx.Tx) error {
				_, err := tx.Exec(going, indexing+index)
				return asFault(going, tx, err)
			})
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return f.transact(ctx, "FOR UPDATE", func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, noTimeout)
		if err == nil {
			_, err = tx.Exec(ctx, `UPDATE jobledger.generations SET sketch = false, error = '' WHERE projection = $1 AND number = $2`, f.projection, f.number)
		}
		if err == nil {
			err = f.spec.BulkLoad.Complete(ctx, tx)
		}
		return asFault(ctx, tx, err)
	})
}

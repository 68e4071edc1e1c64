package generations

import (
	"context"
	"errors"

	"github.com/jackc/pgx/v5"
)

// Sketch is a quicker way to rebuild a projection. It leaves out whatever only readers
// need, and adds that in one go once it has caught up.
type Sketch struct {
	NewFold func() Fold
	// Complete adds the rows that the sketch's fold has left out.
	Complete func(ctx context.Context, tx pgx.Tx) error
	// Indexes are statements beside Spec.Tables. Each must be harmless if it is run again.
	Indexes []string
}

// ErrSketchy is how a sketch's fold declines a batch. The sketch is then completed, and the ordinary fold takes over.
var ErrSketchy = errors.New("the commits cannot be applied to a sketch")

func (f *follower) newFold() Fold {
	if f.sketch {
		return f.spec.Sketch.NewFold()
	}
	return f.spec.NewFold()
}

// complete makes a sketch an ordinary generation. Each index has a transaction of its own, so that a failover wastes little.
func (f *follower) complete(ctx context.Context) error {
	const unhurried = `SET LOCAL statement_timeout = 0`
	for _, index := range f.spec.Sketch.Indexes {
		err := f.transact(ctx, func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, unhurried+"; "+index)
			return blame(ctx, tx, err)
		})
		if err != nil {
			return err
		}
	}
	return f.transact(ctx, func(tx pgx.Tx) error {
		_, err := tx.Exec(ctx, unhurried)
		if err == nil {
			_, err = tx.Exec(ctx, `UPDATE jobledger.generations SET sketch = false, error = '' WHERE projection = $1 AND number = $2`, f.projection, f.number)
		}
		if err == nil {
			err = f.spec.Sketch.Complete(ctx, tx)
		}
		return blame(ctx, tx, err)
	})
}

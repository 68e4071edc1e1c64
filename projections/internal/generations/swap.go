package generations

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// swap makes a generation that has caught up the live one. It first locks the old one
// and reaches its checkpoint, so that no reader sees time go backwards.
func (f *follower) swap(ctx context.Context) error {
	if !f.analyzed {
		if err := f.analyze(ctx, f.key); err != nil {
			return err
		}
		f.analyzed = true
		return nil // that took time, so catch up once more
	}
	err := f.transact(ctx, "FOR UPDATE", func(tx pgx.Tx) error {
		found, err := read(ctx, tx, `WHERE projection = $1 AND stage = 'live' FOR UPDATE`, f.projection)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return fmt.Errorf("projection %s has no live generation", f.projection)
		}
		old := found[0]
		if err := f.catchUpWith(ctx, tx, old); err != nil {
			return err
		}
		if err := setStage(ctx, tx, old.key, retired); err != nil {
			return err
		}
		_, err = tx.Exec(ctx, `
			UPDATE jobledger.generations SET stage = 'live', error = '', rebuild_requested = $3 WHERE projection = $1 AND number = $2`,
			f.projection, f.number, old.requested)
		if err == nil {
			// Queries queue behind a waiting swap, so it must give up soon.
			_, err = tx.Exec(ctx, `SET LOCAL lock_timeout = '300ms'`)
		}
		if err != nil {
			return err
		}
		return asFault(ctx, tx, publish(ctx, tx, f.schema(), old.schema()))
	})
	if err == nil {
		f.logger.Info("the rebuilt projection is live")
	}
	return err
}

func (f *follower) catchUpWith(ctx context.Context, tx pgx.Tx, old generation) error {
	if f.position >= old.position {
		return nil
	}
	err := f.readThrough(ctx, old.position, func(batch decoded) error {
		if err := f.apply(ctx, tx, batch.commits, false); err != nil {
			return asFault(ctx, tx, err)
		}
		return f.moveCheckpoint(ctx, tx, batch.through)
	})
	if _, refused := errors.AsType[fault](err); refused {
		return errMoved // ordinary following will find the commit that is to blame
	}
	return err
}

// readThrough passes batches to each, from the follower's checkpoint until one reaches a position.
func (f *follower) readThrough(ctx context.Context, goal domain.Position, each func(decoded) error) error {
	return ledger.FollowThrough(ctx, f.log, f.position, goal, func(raw ledger.Batch) error {
		var batch decoded
		batch.add(raw)
		if batch.unreadable != nil {
			return batch.unreadable
		}
		return each(batch)
	})
}

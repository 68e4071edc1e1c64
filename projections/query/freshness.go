package query

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// AsOf says how fresh an answer from the read models is.
type AsOf struct {
	Position domain.Position
	Lag      time.Duration // the age of the oldest commit that the answer lacks
	Stopped  string        // why the read models have stopped, if they have
}

// AsOf says how far the read models have come. Later answers are at least as fresh.
func (r *Reads) AsOf(ctx context.Context) (AsOf, error) {
	return r.snapshotAsOf(ctx, func(pgx.Tx) error { return nil })
}

// snapshotAsOf is a snapshot that also says how far it is behind the ledger.
func (r *Reads) snapshotAsOf(ctx context.Context, read func(pgx.Tx) error) (asOf AsOf, _ error) {
	head, err := r.log.Head(ctx)
	if err != nil {
		return asOf, err
	}
	var now time.Time
	err = r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		if asOf.Position, asOf.Stopped, err = checkpoint(ctx, tx); err != nil {
			return err
		}
		if err := tx.QueryRow(ctx, `SELECT now()`).Scan(&now); err != nil {
			return err
		}
		return read(tx)
	})
	if err == nil && asOf.Position < head {
		asOf.Lag, err = r.lag(ctx, asOf.Position, now)
	}
	return asOf, err
}

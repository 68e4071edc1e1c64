package generations

import (
	"context"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/internal/ledger"
)

// Upgrade changes the tables on the transaction's search path, so that they answer as a rebuild by the next version would.
type Upgrade func(ctx context.Context, tx pgx.Tx, log ledger.Log) error

// ErrPartlyUpgraded is how an Upgrade says that the tables can be used, but lack something that it could not read
// from the log. A rebuild adds that, so that cold storage which is out of reach does not keep a node from starting.
var ErrPartlyUpgraded = errors.New("a rebuild has to complete the upgrade")

// upgrade takes the live generation as far as the projection's upgrades lead, and notes that in all.
// Unlike a rebuild, this leaves no time in which the new queries meet the old tables.
func (k *Keeper) upgrade(ctx context.Context, tx pgx.Tx, spec Spec, all catalog) error {
	current := all.find(spec.Name, live)
	if current == nil || !current.sound() || spec.Upgrades[current.version] == nil {
		return nil
	}
	if _, err := tx.Exec(ctx, "SET LOCAL search_path = "+current.schema()); err != nil {
		return err
	}
	for ; spec.Upgrades[current.version] != nil; current.version++ {
		err := spec.Upgrades[current.version](ctx, tx, k.log)
		if errors.Is(err, ErrPartlyUpgraded) {
			k.logger.Warn("a projection is upgraded only in part", "projection", spec.Name, "error", err)
			current.requested = true
		} else if err != nil {
			return fmt.Errorf("upgrade its tables from version %d: %w", current.version, err)
		}
	}
	// A rebuild that an earlier version began is begun again.
	next := all.find(spec.Name, building)
	if next != nil && next.version < spec.Version {
		current.requested = true
	}
	_, err := tx.Exec(ctx, `UPDATE jobledger.generations SET version = $3 WHERE projection = $1 AND number = $2`,
		current.projection, current.number, current.version)
	if err != nil {
		return err
	}
	if err := publish(ctx, tx, current.schema(), current.schema()); err != nil {
		return err
	}
	return guard(ctx, tx, current.key)
}

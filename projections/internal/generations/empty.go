package generations

import (
	"context"
	"time"

	"github.com/jackc/pgx/v5"
)

// replayLimit bounds the replay in wasEmptied. It is below the time for which beginChange lets a transaction idle.
const replayLimit = 5 * time.Second

// wasEmptied reports whether a generation has no rows although its checkpoint calls for some.
//
// A projection may rightly have none, as one of failures has while nothing fails. Its checkpoint says so, unless an
// earlier release wrote it. Otherwise the log is replayed into scratch tables. What cannot be replayed counts as emptied.
func (k *Keeper) wasEmptied(ctx context.Context, tx pgx.Tx, spec Spec, g generation) (bool, error) {
	var plausible bool
	err := tx.QueryRow(ctx, `
		SELECT position = 0 OR known_empty OR jobledger.has_rows($3) FROM jobledger.generations WHERE projection = $1 AND number = $2`,
		g.projection, g.number, g.schema()).Scan(&plausible)
	if err != nil || plausible {
		return false, err
	}
	savepoint, err := tx.Begin(ctx)
	if err != nil {
		return false, err
	}
	scratch := newFollower(k, spec, key{spec.Name, 0}, "")
	scratch.fold = spec.NewFold()
	if err := createTables(ctx, savepoint, scratch.key, spec.allTables()); err != nil {
		return false, err
	}
	limited, cancel := context.WithTimeout(ctx, replayLimit) // only for the log: a statement that is cut short would end tx
	defer cancel()
	err = scratch.readThrough(limited, g.position, func(batch decoded) error {
		return scratch.apply(ctx, savepoint, batch.upTo(g.position), false)
	})
	emptied := true
	if err == nil {
		err = savepoint.QueryRow(ctx, `SELECT jobledger.has_rows($1)`, scratch.schema()).Scan(&emptied)
	}
	if err != nil {
		k.logger.Warn("cannot tell whether a projection's tables are rightly empty", "projection", spec.Name, "error", err)
	}
	return emptied, savepoint.Rollback(ctx)
}

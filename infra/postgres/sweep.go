package postgres

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/retry"
)

const sweepEvery = time.Minute

// sweep deletes the outcomes of batches and the keys that nobody can ask for any more.
func (l *commitLog) sweep(ctx context.Context) {
	for retry.Sleep(ctx, sweepEvery) == nil {
		_, err := l.pool.Exec(ctx, `
			WITH outcomes AS (
				DELETE FROM jobledger.batches WHERE (appender = $1 AND number < $2) OR at < now() - interval '7 days'
			)
			DELETE FROM jobledger.idempotency_keys WHERE hash = ANY (ARRAY(
				SELECT hash FROM jobledger.idempotency_keys WHERE at < now() - $3::interval
				ORDER BY at LIMIT 200000 FOR UPDATE SKIP LOCKED))`,
			pgUUID(l.appender.id), l.appender.number.Load()-1, ledger.KeyLifetime+time.Hour)
		if err != nil && ctx.Err() == nil {
			l.logger.Warn("cannot delete expired idempotency keys", "error", err)
		}
	}
}

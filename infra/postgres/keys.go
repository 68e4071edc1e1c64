package postgres

import "github.com/jobledger/jobledger/internal/ledger"

// Keys is ledger.KeyKeeper.
func (l *commitLog) Keys() ledger.KeyTable {
	return ledger.KeyTable{Pool: l.pool, Name: "jobledger.idempotency_keys"}
}

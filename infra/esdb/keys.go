package esdb

import "github.com/jobledger/jobledger/internal/ledger"

// Keys is ledger.KeyKeeper.
func (l *eventLog) Keys() ledger.KeyTable {
	return ledger.KeyTable{Pool: l.pool, Name: "jobledger.esdb_keys"}
}

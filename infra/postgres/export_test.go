package postgres

import "github.com/jobledger/jobledger/internal/ledger"

// WaitingCalls is how many calls of Append wait for a log's next batch.
func WaitingCalls(log ledger.Log) int {
	a := log.(*commitLog).appender
	a.mu.Lock()
	defer a.mu.Unlock()
	return len(a.waiting)
}

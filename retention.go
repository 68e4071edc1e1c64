package jobledger

import "github.com/jobledger/jobledger/internal/ledger"

// ColdStorage is a place for the jobs that are past their retention, as package infra/coldstore opens it.
type ColdStorage interface{ ledger.ColdStore }

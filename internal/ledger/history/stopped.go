package history

import (
	"fmt"

	"github.com/jobledger/jobledger/internal/ledger"
)

// Err returns the error with which work stops until the restore is recorded.
func (r *Restore) Err() error {
	return fmt.Errorf("%w: %s. Work is stopped until `jobledger housekeeping run recover` has recorded the loss", ledger.ErrRewound, r.Evidence)
}

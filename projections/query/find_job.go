package query

import (
	"context"

	"github.com/google/uuid"
)

// FindJob gives a job, or nil if the ledger has none. Before it says so, it waits
// for the read models to take in all that has been acknowledged.
func (r *Reads) FindJob(ctx context.Context, id uuid.UUID) (*Job, error) {
	for caughtUp := false; ; caughtUp = true {
		found, err := r.JobsByID(ctx, []uuid.UUID{id})
		if err != nil {
			return nil, err
		}
		if found[0] != nil || caughtUp {
			return found[0], nil
		}
		if _, err := r.CatchUp(ctx); err != nil {
			return nil, err
		}
	}
}

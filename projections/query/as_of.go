package query

import (
	"context"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"

	"github.com/jobledger/jobledger/domain"
)

// Position returns how far the read models know the log. Whatever is read from them afterwards is at least as new.
func (r *Reads) Position(ctx context.Context) (domain.Position, error) {
	at, _, err := checkpoint(ctx, r.queries)
	return at, err
}

// JobStates is some jobs as they stood at one position.
type JobStates struct {
	AsOf domain.Position
	ByID map[uuid.UUID]*Job // nil for an id that was asked for and names no job
}

// JobStates reads jobs in one snapshot.
func (r *Reads) JobStates(ctx context.Context, ids []uuid.UUID) (*JobStates, error) {
	states := &JobStates{ByID: make(map[uuid.UUID]*Job, len(ids))}
	for _, id := range ids {
		states.ByID[id] = nil
	}
	err := r.snapshot(ctx, func(tx pgx.Tx) (err error) {
		if states.AsOf, _, err = checkpoint(ctx, tx); err != nil {
			return err
		}
		rows, _ := tx.Query(ctx, jobsByIDSQL, rawIDs(ids))
		jobs, err := pgx.CollectRows(rows, scanJob)
		for _, job := range jobs {
			states.ByID[job.ID] = job
		}
		return err
	})
	return states, err
}

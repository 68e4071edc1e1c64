package query

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Creations returns the event that made each job. Its attributes may have been replaced since; the Job has the present ones.
func (r *Reads) Creations(ctx context.Context, jobs []*Job) ([]*domain.JobCreated, error) {
	refs := make([]ledger.Ref, len(jobs))
	for i, job := range jobs {
		refs[i] = ledger.Ref{Stream: job.Stream(), Position: job.Position}
	}
	loaded, err := ledger.LoadDecoded(ctx, r.log, refs)
	if err != nil {
		return nil, err
	}
	creations := make([]*domain.JobCreated, len(jobs))
	for i, commit := range loaded {
		if len(commit.Events) > 0 {
			creations[i], _ = commit.Events[0].Fact.(*domain.JobCreated)
		}
		if creations[i] == nil {
			return nil, fmt.Errorf("the creation of job %s: %w", jobs[i].ID, ledger.ErrNoContent)
		}
	}
	return creations, nil
}

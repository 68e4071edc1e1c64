package query

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// CopiedFrom returns for each job the one that it resubmits, or the zero id.
func (r *Reads) CopiedFrom(ctx context.Context, jobs []*Job) (originals []uuid.UUID, _ error) {
	// Commits are loaded with their payloads, so memory bounds how many go at once.
	for some := range slices.Chunk(jobs, 250) {
		refs := make([]ledger.Ref, len(some))
		for i, job := range some {
			refs[i] = ledger.Ref{Stream: job.Stream(), Position: job.Position}
		}
		creations, err := ledger.LoadDecoded(ctx, r.log, refs)
		if err != nil {
			return nil, err
		}
		for _, creation := range creations {
			var original uuid.UUID
			for _, e := range creation.Events {
				if created, ok := e.Fact.(*domain.JobCreated); ok {
					original = created.CopyOf
				}
			}
			originals = append(originals, original)
		}
	}
	return originals, nil
}

package query

import (
	"cmp"
	"context"

	"github.com/google/uuid"
)

// MendedAttribute is on the jobs of a refused message whose payload an operator has replaced.
const MendedAttribute = "mendedPayload"

// InheritEdits reports for each job whether the payload that it was submitted with stems from an operator's edit:
// of a job that it copies or follows, however far back, or of a refused message. A job may be nil.
func (r *Reads) InheritEdits(ctx context.Context, jobs []*Job) ([]bool, error) {
	inherits := make([]bool, len(jobs))
	reached := make(map[int]*Job, len(jobs)) // how far back each job's line has been followed
	for i, job := range jobs {
		if job != nil {
			reached[i] = job
		}
	}
	for {
		var ids []uuid.UUID
		var heirs []int
		for i, job := range reached {
			_, inherits[i] = job.Attributes[MendedAttribute]
			if source := cmp.Or(job.CopyOf, job.Parent); source != uuid.Nil && !inherits[i] {
				ids = append(ids, source)
				heirs = append(heirs, i)
			}
		}
		if len(ids) == 0 {
			return inherits, nil
		}
		sources, err := r.JobsByID(ctx, ids)
		if err != nil {
			return nil, err
		}
		clear(reached)
		for n, source := range sources {
			switch {
			case source == nil: // forgotten, which an edited job never is
			case source.Edits > 0:
				inherits[heirs[n]] = true
			default:
				reached[heirs[n]] = source
			}
		}
	}
}

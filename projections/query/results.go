package query

import (
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
)

// Results finds the results of many jobs at once: one for each, or nil where there is none.
func (r *Reads) Results(ctx context.Context, jobs []*Job) ([]*Content, error) {
	var refs []ledger.Ref
	var owners []int
	for i, job := range jobs {
		if job.State == domain.Succeeded {
			refs, owners = append(refs, ledger.Ref{Stream: job.Stream(), Position: job.last}), append(owners, i)
		}
	}
	loaded, err := r.records.load(ctx, refs)
	if err != nil {
		return nil, err
	}
	results := make([]*Content, len(jobs))
	for n, i := range owners {
		for _, e := range loaded[n].Events {
			if succeeded, ok := e.Fact.(*domain.JobSucceeded); ok && e.Job == jobs[i].ID && succeeded.Result != nil {
				results[i] = &Content{Content: *succeeded.Result, records: r.records}
			}
		}
	}
	return results, nil
}

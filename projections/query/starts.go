package query

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/domain"
)

// LatestStarts returns the JobStarted of each job's latest attempt, or nil if it has had none.
func (r *Reads) LatestStarts(ctx context.Context, jobs []*Job) (starts []*domain.JobStarted, _ error) {
	// Commits are loaded with their payloads, so memory bounds how many go at once.
	for some := range slices.Chunk(jobs, 250) {
		pages, err := r.EventsOfJobs(ctx, some, Paging{First: 20})
		if err != nil {
			return nil, err
		}
		for i, page := range pages {
			started, err := r.latestStart(ctx, some[i], page)
			if err != nil {
				return nil, err
			}
			starts = append(starts, started)
		}
	}
	return starts, nil
}

func (r *Reads) latestStart(ctx context.Context, job *Job, page Page[Event]) (latest *domain.JobStarted, _ error) {
	for {
		for _, e := range page.Items {
			if started, ok := e.Fact.(*domain.JobStarted); ok {
				latest = started
			}
		}
		if !page.More {
			return latest, nil
		}
		pages, err := r.EventsOfJobs(ctx, []*Job{job}, Paging{First: MaxPage, After: page.End})
		if err != nil {
			return nil, err
		}
		page = pages[0]
	}
}

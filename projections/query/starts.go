package query

import (
	"context"

	"github.com/jobledger/jobledger/domain"
)

// LatestStarts returns the JobStarted of each job's latest attempt, or nil if it has had none.
func (r *Reads) LatestStarts(ctx context.Context, jobs []*Job) ([]*domain.JobStarted, error) {
	pages, err := r.EventsOfJobs(ctx, jobs, Paging{First: 20})
	if err != nil {
		return nil, err
	}
	starts := make([]*domain.JobStarted, len(jobs))
	for i, page := range pages {
		if starts[i], err = r.latestStart(ctx, jobs[i], page); err != nil {
			return nil, err
		}
	}
	return starts, nil
}

// latestStart goes on from the first page of a job's events.
func (r *Reads) latestStart(ctx context.Context, job *Job, page Page[Event]) (latest *domain.JobStarted, err error) {
	for {
		for _, e := range page.Items {
			if started, ok := e.Fact.(*domain.JobStarted); ok {
				latest = started
			}
		}
		if !page.More {
			return latest, nil
		}
		if page, err = r.JobEvents(ctx, job, Paging{First: MaxPage, After: page.End}); err != nil {
			return nil, err
		}
	}
}

package remote

import (
	"context"

	"github.com/jobledger/jobledger/infra/apiclient"
)

const shortIDLength = 8

// WholeID returns a job's id for the HTTP routes, which take no short one.
func (r *Client) WholeID(ctx context.Context, id string) (string, error) {
	if len(id) != shortIDLength {
		return id, nil
	}
	job, err := r.FindJob(ctx, id)
	return job.ID, err
}

// WarnOfFilter tells the user why a JobFilter may miss jobs, if it may.
func (r *Client) WarnOfFilter(ctx context.Context, filter any) error {
	data, err := Query[struct{ Jobs struct{ Warnings []string } }](ctx, r,
		`query($filter: JobFilter) { jobs(filter: $filter, first: 0) { warnings } }`, apiclient.Variables{"filter": filter})
	for _, warning := range data.Jobs.Warnings {
		r.Note("Warning: %s.", warning)
	}
	return err
}

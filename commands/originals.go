package commands

import (
	"context"
	"fmt"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/projections/query"
)

// original is a job with its present payload, which has been found but not read.
type original struct {
	*query.Job
	content query.Content
	created *domain.JobCreated
}

func (c *Commands) originals(ctx context.Context, ids []uuid.UUID) ([]original, error) {
	jobs, err := c.deps.Reads.JobsByID(ctx, ids)
	if err != nil {
		return nil, err
	}
	for i, job := range jobs {
		if job == nil {
			return nil, refuse(NotFound, "job %s has been deleted meanwhile", ids[i])
		}
	}
	contents, err := c.deps.Reads.Payloads(ctx, jobs)
	if err != nil {
		return nil, err
	}
	creations, err := c.deps.Reads.Creations(ctx, jobs)
	if err != nil {
		return nil, err
	}
	originals := make([]original, len(jobs))
	for i := range jobs {
		originals[i] = original{jobs[i], contents[i], creations[i]}
	}
	return originals, nil
}

func (o original) payload(ctx context.Context) (processors.Payload, error) {
	data, err := o.content.ReadAll(ctx)
	if err != nil {
		return processors.Payload{}, fmt.Errorf("read the payload of job %s: %w", o.ID, err)
	}
	return processors.StoredPayload(o.content.Content, data), nil
}

package jobledger

import (
	"context"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/internal/retry"
	"github.com/jobledger/jobledger/projections/query"
)

// Status is where a job stands.
type Status struct {
	State    domain.State
	Attempts int
	Error    string // of the latest attempt that failed, unless the job has succeeded since
}

// Status returns a job's present state. It waits for the read models, so some node must be running.
func (c *Client) Status(ctx context.Context, id uuid.UUID) (Status, error) {
	job, err := c.find(ctx, id)
	if err != nil {
		return Status{}, err
	}
	ctx, read := c.beginReading(ctx)
	status := Status{State: job.State, Attempts: job.Attempts(), Error: reading.JobError(ctx, job.Noted(), job.Error, job.Summary)}
	if err := read.Record(ctx); err != nil {
		read.Withhold(err)
		status.Error = reading.JobError(ctx, job.Noted(), job.Error, job.Summary)
	}
	return status, nil
}

// Wait returns once a job has finished, or is FAILED or BLACKLISTED and needs an operator.
func (c *Client) Wait(ctx context.Context, id uuid.UUID) (Status, error) {
	for pause := 5 * time.Millisecond; ; pause = min(2*pause, 250*time.Millisecond) {
		status, err := c.Status(ctx, id)
		if err != nil || status.State.Finished() || status.State == domain.Failed || status.State == domain.Blacklisted {
			return status, err
		}
		if err := retry.Sleep(ctx, pause); err != nil {
			return status, err
		}
	}
}

// Result reads what a job that has succeeded left behind, for as long as ctx lasts.
// The ledger records that the client's Actor has read it.
func (c *Client) Result(ctx context.Context, id uuid.UUID) (io.Reader, error) {
	job, err := c.find(ctx, id)
	if err != nil {
		return nil, err
	}
	result, err := c.system.Reads.Result(ctx, job)
	if errors.Is(err, query.ErrNotFound) {
		err = &commands.Error{Code: commands.NotFound, Err: err}
	}
	if err != nil {
		return nil, err
	}
	ctx, read := c.beginReading(ctx)
	reader, err := result.Open(ctx)
	if err != nil {
		return nil, err
	}
	if err := read.Record(ctx); err != nil {
		return nil, &commands.Error{Code: commands.Unavailable, Err: err}
	}
	return reader, nil
}

func (c *Client) beginReading(ctx context.Context) (context.Context, *reading.Reading) {
	return c.system.Reads.Recorder().Begin(auth.WithPrincipal(ctx, auth.Principal{Name: c.actor, Role: auth.Auditor}), domain.ByGo)
}

// Counts returns how many jobs of a type, or of all types if it is empty, are in
// each state. It does not wait for the read models, which may lag by a moment.
func (c *Client) Counts(ctx context.Context, jobType string) (map[domain.State]int64, error) {
	stats, err := c.system.Reads.VisibleTo(auth.Anonymous()).Stats(ctx, jobType)
	counts := make(map[domain.State]int64, len(stats))
	for _, stat := range stats {
		counts[stat.State] = stat.Count
	}
	return counts, err
}

func (c *Client) find(ctx context.Context, id uuid.UUID) (*query.Job, error) {
	if _, err := c.system.Reads.CatchUp(ctx); err != nil {
		return nil, err
	}
	jobs, err := c.system.Reads.JobsByID(ctx, []uuid.UUID{id})
	if err != nil {
		return nil, err
	}
	if jobs[0] == nil {
		return nil, &commands.Error{Code: commands.NotFound, Err: fmt.Errorf("there is no job %s", id)}
	}
	return jobs[0], nil
}

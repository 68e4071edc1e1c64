package processors

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/lease"
)

// Job is one attempt at a job, valid until the processor returns. To make one in
// a test, use package jobledgertest.
type Job struct {
	ID      uuid.UUID
	Type    string
	Queue   string // the first of Queues
	Queues  []string
	Payload Payload
	// Attempt counts from 1. Tries that found another system unavailable do not count.
	Attempt int
	// Fence rises with every attempt in a queue. A receiver that remembers the
	// highest can refuse what a frozen node sends late.
	Fence      uint64
	CreatedAt  time.Time
	CreatedBy  string
	Attributes map[string]string

	record *attempt.Record
}

// Bind ties a job to the engine's record of its attempt. Only Jobledger can call it.
func Bind(job Job, record *attempt.Record) *Job {
	job.record = record
	return &job
}

// Tx is the job's PostgreSQL transaction. Jobledger commits it if the processor
// succeeds and rolls it back if not; statements that would end it are refused.
type Tx interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
	CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error)
}

// Tx gives the job's transaction, opening it on first use. What is written
// through it takes effect exactly once, whatever crashes.
func (j *Job) Tx(ctx context.Context) (Tx, error) {
	if j.record == nil || j.record.Begin == nil {
		return nil, errors.New("this job has no transaction. In a test, run the processor with package jobledgertest")
	}
	return j.record.Begin(ctx)
}

// Log is the attempt's log. Of more than 1 MiB, the start and the end are kept.
func (j *Job) Log() io.Writer { return j.output() }

// Logf adds a line to the attempt's log.
func (j *Job) Logf(format string, args ...any) {
	_, _ = io.WriteString(j.Log(), strings.TrimSuffix(fmt.Sprintf(format, args...), "\n")+"\n") // a log takes everything
}

// Progress reports how far the job has come; total is zero if unknown. It is cheap to call often.
func (j *Job) Progress(done, total int64) {
	j.output().SetProgress(lease.Progress{Done: done, Total: total})
}

// SetResult sets what the job leaves behind if it succeeds.
func (j *Job) SetResult(contentType string, data []byte) {
	j.StreamResult(contentType, bytes.NewReader(data))
}

// SetJSONResult is SetResult with a value's JSON.
func (j *Job) SetJSONResult(value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return Permanent(fmt.Errorf("the result has no JSON form: %w", err))
	}
	j.SetResult("application/json", data)
	return nil
}

// StreamResult is SetResult for a large result, of up to 1 GiB. Data is read from
// its start after the processor has returned, and then closed if it is an io.Closer.
func (j *Job) StreamResult(contentType string, data io.ReadSeeker) {
	j.output().SetResult(contentType, data)
}

func (j *Job) output() *attempt.Record {
	if j.record == nil {
		j.record = new(attempt.Record)
	}
	return j.record
}

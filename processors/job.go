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
	"github.com/jobledger/jobledger/internal/cluster/lease"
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
	// Repeated says that the job was started before, even by a try that did not count, which may have left something behind.
	Repeated bool
	// Position is the job's place in the ledger. It is the same for every attempt, and higher for later jobs.
	Position uint64
	// Fence never falls within a queue, so a receiver that remembers the highest can refuse
	// anything lower, such as what a frozen node sends late. On nodes it rises with every
	// attempt. At an agent, the attempts of one job or of several may share a number; it
	// rises when the queue passes to another agent or to a node.
	Fence      uint64
	CreatedAt  time.Time
	CreatedBy  string
	Attributes map[string]string
	// MoreValues and Truncated are those of [domain.JobCreated].
	MoreValues map[string][]string
	Truncated  []string

	link
}

// link is embedded under this name so that users see no field for it.
type link = attempt.Link

// Tx is the job's PostgreSQL transaction. Jobledger commits it if the processor
// succeeds and rolls it back if not; statements that would end it are refused.
type Tx interface {
	Exec(ctx context.Context, sql string, args ...any) (pgconn.CommandTag, error)
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
	SendBatch(ctx context.Context, batch *pgx.Batch) pgx.BatchResults
	CopyFrom(ctx context.Context, table pgx.Identifier, columns []string, rows pgx.CopyFromSource) (int64, error)
}

// Tx returns the job's transaction, opening it on first use. What is written
// through it takes effect exactly once, whatever crashes.
func (j *Job) Tx(ctx context.Context) (Tx, error) {
	record := attempt.RecordOf(&j.link)
	if record.Begin == nil {
		return nil, errors.New("this job has no transaction. An agent has none to give. In a test, run the processor with package jobledgertest")
	}
	return record.Begin(ctx)
}

// Log is the attempt's log. Of more than 1 MiB, the start and the end are kept.
func (j *Job) Log() io.Writer { return attempt.RecordOf(&j.link) }

// Logf adds a line to the attempt's log.
func (j *Job) Logf(format string, args ...any) {
	_, _ = io.WriteString(j.Log(), strings.TrimSuffix(fmt.Sprintf(format, args...), "\n")+"\n") // a log takes everything
}

// Hide names secrets that are to be masked in this attempt's log and error before those
// are stored. Values of fewer than six characters are not masked, nor is the result.
func (j *Job) Hide(secrets ...string) { attempt.RecordOf(&j.link).Hide(secrets...) }

// Progress reports how far the job has come; total is zero if unknown. It is cheap to call often.
func (j *Job) Progress(done, total int64) {
	attempt.RecordOf(&j.link).SetProgress(lease.Progress{Done: done, Total: total})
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
	attempt.RecordOf(&j.link).SetResult(contentType, data)
}

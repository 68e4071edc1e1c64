package remote

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const (
	plainJobFields = `id type queue queues state priority attempts node createdAt finishedAt source attributes attributeValues { name values truncated }`
	// JobFields selects a Job with the whole texts of errors, which is recorded as a read.
	JobFields = plainJobFields + ` error waitingFor`
	// JobRowFields selects a Job with their summaries, for a row of a table.
	JobRowFields = plainJobFields + ` error: errorSummary waitingFor(omitContents: true)`
)

// ListedJobFields selects a Job for a list in the form that the user has asked for.
func (r *Client) ListedJobFields() string {
	if r.JSON {
		return JobFields
	}
	return JobRowFields
}

// Job is a job as the API shows it.
type Job struct {
	ID         string            `json:"id"`
	Type       string            `json:"type"`
	Queue      string            `json:"queue"`
	Queues     []string          `json:"queues"`
	State      domain.State      `json:"state"`
	Priority   string            `json:"priority"`
	Attempts   int               `json:"attempts"`
	Node       *string           `json:"node"`
	Error      *string           `json:"error"`
	WaitingFor *string           `json:"waitingFor"`
	CreatedAt  time.Time         `json:"createdAt"`
	FinishedAt *time.Time        `json:"finishedAt"`
	Attributes map[string]string `json:"attributes"` // the first value of each

	AttributeValues []Attribute `json:"attributeValues"`
	Source          *string     `json:"source"`
}

// TestRemark keeps a test IDoc's SUCCEEDED from being read as applied. It is empty for other jobs.
func (j Job) TestRemark() string {
	if j.Attributes["test"] != "X" {
		return ""
	}
	return "a test IDoc, which the built-in processors neither apply nor pass on"
}

// Remark is what an operator most needs to know about the job.
func (j Job) Remark() string {
	return terminal.Shorten(cmp.Or(OrZero(j.Error), OrZero(j.WaitingFor), j.TestRemark()), CellLimit)
}

func (j Job) NeedsOperator() bool {
	return j.State == domain.Failed || j.State == domain.Blacklisted
}

func (r *Client) FindJob(ctx context.Context, id string) (Job, error) {
	data, err := Query[struct{ Job *Job }](ctx, r, `query($id: ID!) { job(id: $id) { `+JobFields+` } }`, apiclient.Variables{"id": id})
	if err == nil && data.Job == nil {
		err = fmt.Errorf("there is no job %q. 'jobledger jobs' lists them", id)
	}
	return OrZero(data.Job), err
}

// EventFields selects an Event. A table shows no result or log, so asking for those would record a read that nobody makes.
func EventFields(forTable bool) string {
	return fmt.Sprintf(`position type at jobId queue actor reason data(omitContents: %t)`, forTable)
}

// Event is an event as the API shows it.
type Event struct {
	Position string          `json:"position"`
	Type     string          `json:"type"`
	At       time.Time       `json:"at"`
	JobID    *string         `json:"jobId"`
	Queue    *string         `json:"queue"`
	Actor    string          `json:"actor"`
	Reason   *string         `json:"reason"`
	Data     json.RawMessage `json:"data"`
}

func (e Event) Time() string { return e.At.UTC().Format("2006-01-02T15:04:05.000Z") }

// Details is the reason and the event's plain values, for a table.
func (e Event) Details() string {
	var parts []string
	if reason := OrZero(e.Reason); reason != "" {
		parts = append(parts, terminal.Shorten(reason, CellLimit))
	}
	var data map[string]json.RawMessage
	_ = json.Unmarshal(e.Data, &data) // what is no object has no values to show
	for _, name := range slices.Sorted(maps.Keys(data)) {
		value := string(data[name])
		if name == "epoch" || name == "configuration" || value == "null" || strings.ContainsAny(value[:1], "{[") {
			continue
		}
		_ = json.Unmarshal(data[name], &value) // a string loses its quotes; anything else stays
		parts = append(parts, name+"="+terminal.Shorten(value, CellLimit))
	}
	var followUps domain.FollowUps
	if json.Unmarshal(data["followUps"], &followUps) == nil {
		parts = append(parts, fmt.Sprintf("followUps=%d  first=%s", followUps.Count, followUps.First))
	}
	var truncated []string
	if json.Unmarshal(data["truncated"], &truncated) == nil {
		parts = append(parts, "truncated="+terminal.Shorten(strings.Join(truncated, ","), CellLimit))
	}
	var index domain.Index
	if json.Unmarshal(data["index"], &index) == nil {
		parts = append(parts, "attributes="+terminal.Shorten(strings.Join(slices.Sorted(maps.Keys(index.Attributes)), ","), CellLimit))
	}
	return strings.Join(parts, "  ")
}

// WaitExplainer returns a function that tells the user why a job still waits, whenever that has changed.
func (r *Client) WaitExplainer() func(Job) {
	explained, explainedAt := "", time.Now()
	return func(job Job) {
		why := fmt.Sprintf("Job %s is %s. %s", job.ID, job.State, job.Remark())
		if why != explained && time.Since(explainedAt) > ExplainAfter {
			r.Note("%s", why)
			explained, explainedAt = why, time.Now()
		}
	}
}

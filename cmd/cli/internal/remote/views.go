package remote

import (
	"cmp"
	"context"
	"fmt"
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

// Attribute is an attribute with all its values.
type Attribute struct {
	Name      string   `json:"name"`
	Values    []string `json:"values"`
	Truncated bool     `json:"truncated"`
}

// AttributeLines has a line for each of a job's attributes.
func (j Job) AttributeLines() string {
	var lines strings.Builder
	for _, a := range j.AttributeValues {
		fmt.Fprintf(&lines, "%s: %s", a.Name, strings.Join(a.Values, ", "))
		if a.Truncated {
			lines.WriteString(" (truncated: there are more, which no filter finds)")
		}
		lines.WriteString("\n")
	}
	return strings.TrimSuffix(lines.String(), "\n")
}

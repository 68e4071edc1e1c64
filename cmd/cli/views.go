package cli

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
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

const jobFields = `id type queue queues state attempts node error waitingFor createdAt finishedAt attributes`

// jobView is a job as the API shows it.
type jobView struct {
	ID         string            `json:"id"`
	Type       string            `json:"type"`
	Queue      string            `json:"queue"`
	Queues     []string          `json:"queues"`
	State      domain.State      `json:"state"`
	Attempts   int               `json:"attempts"`
	Node       *string           `json:"node"`
	Error      *string           `json:"error"`
	WaitingFor *string           `json:"waitingFor"`
	CreatedAt  time.Time         `json:"createdAt"`
	FinishedAt *time.Time        `json:"finishedAt"`
	Attributes map[string]string `json:"attributes"`
}

// testRemark keeps a test IDoc's SUCCEEDED from being read as applied. It is empty for other jobs.
func (j jobView) testRemark() string {
	if j.Attributes["test"] != "X" {
		return ""
	}
	return "a test IDoc, which the built-in processors neither apply nor pass on"
}

// remark is what an operator most needs to know about the job.
func (j jobView) remark() string {
	return terminal.Shorten(cmp.Or(orZero(j.Error), orZero(j.WaitingFor), j.testRemark()), cellLimit)
}

func (j jobView) needsOperator() bool {
	return j.State == domain.Failed || j.State == domain.Blacklisted
}

func (r *remote) findJob(ctx context.Context, id string) (jobView, error) {
	data, err := query[struct{ Job *jobView }](ctx, r, `query($id: ID!) { job(id: $id) { `+jobFields+` } }`, apicall.Variables{"id": id})
	if err == nil && data.Job == nil {
		err = fmt.Errorf("there is no job %q. 'jobledger jobs' lists them", id)
	}
	return orZero(data.Job), err
}

const eventFields = `position type at jobId queue actor reason data`

// eventView is an event as the API shows it.
type eventView struct {
	Position string          `json:"position"`
	Type     string          `json:"type"`
	At       time.Time       `json:"at"`
	JobID    *string         `json:"jobId"`
	Queue    *string         `json:"queue"`
	Actor    string          `json:"actor"`
	Reason   *string         `json:"reason"`
	Data     json.RawMessage `json:"data"`
}

func (e eventView) time() string { return e.At.UTC().Format("2006-01-02T15:04:05.000Z") }

// details is the reason and the event's plain values, for a table.
func (e eventView) details() string {
	var parts []string
	if reason := orZero(e.Reason); reason != "" {
		parts = append(parts, terminal.Shorten(reason, cellLimit))
	}
	var data map[string]json.RawMessage
	_ = json.Unmarshal(e.Data, &data) // what is no object has no values to show
	for _, name := range slices.Sorted(maps.Keys(data)) {
		value := string(data[name])
		if name == "epoch" || value == "null" || strings.ContainsAny(value[:1], "{[") {
			continue
		}
		_ = json.Unmarshal(data[name], &value) // a string loses its quotes; anything else stays
		parts = append(parts, name+"="+terminal.Shorten(value, cellLimit))
	}
	return strings.Join(parts, "  ")
}

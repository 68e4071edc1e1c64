package remote

import (
	"context"
	"fmt"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const shortIDLength = 8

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
		r.Note("Warning: %s.", terminal.Line(warning))
	}
	return err
}

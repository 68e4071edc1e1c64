package history

import (
	"context"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/infra/apiclient"
)

// relatedColumns is eventColumns with the queue in the table too.
func relatedColumns() historyColumns[remote.Event] {
	columns := eventColumns
	columns.header = slices.Insert(slices.Clone(columns.header), 1, "QUEUE")
	columns.lines = func(e remote.Event) [][]string {
		return [][]string{slices.Insert(eventColumns.lines(e)[0], 1, remote.OrZero(e.Queue))}
	}
	return columns
}

// relatedHistory finds the queues that are related to one, names those that are left out, and returns the pages of their merged history.
func relatedHistory(ctx context.Context, r *remote.Client, h historyRequest) (remote.Fetch[remote.Event], error) {
	data, err := remote.Query[struct {
		Queue *struct {
			Name    string
			Related struct{ Queues, LeftOut []string }
		}
	}](ctx, r, `query($name: String!) { queue(name: $name) { name related { queues leftOut } } }`, apiclient.Variables{"name": h.queue})
	if err != nil {
		return nil, err
	}
	if data.Queue == nil {
		return nil, noQueue(h.queue)
	}
	related := data.Queue.Related
	if len(related.LeftOut) > 0 {
		r.Note("Left out, since other objects share them: %s", strings.Join(related.LeftOut, ", "))
	}
	return func(variables apiclient.Variables) (remote.Page[remote.Event], error) {
		variables["queues"] = append([]string{data.Queue.Name}, related.Queues...)
		page, err := remote.Query[struct{ History remote.Page[remote.Event] }](ctx, r, `query($queues: [String!]!, $first: Int, $after: String) {
			history(queues: $queues, first: $first, after: $after) { nodes { `+remote.EventFields(h.format == "table")+` } `+remote.PageInfoFields+` } }`, variables)
		return page.History, err
	}, nil
}

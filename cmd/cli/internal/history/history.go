// Package history has the commands that show events: a queue's past ones, and new ones as they are written.
package history

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/processors/export/tabular"
)

const historyPage = 500

var eventColumns = historyColumns[remote.Event]{
	header: []string{"TIME", "JOB", "EVENT", "ACTOR", "DETAILS"},
	lines: func(e remote.Event) [][]string {
		return [][]string{{e.Time(), remote.OrZero(e.JobID), e.Type, e.Actor, e.Details()}}
	},
	columns: []tabular.Column{
		{Name: "position"}, {Name: "at", Width: 24}, {Name: "queue", Width: 20}, {Name: "job", Width: 38},
		{Name: "event", Width: 20}, {Name: "actor", Width: 20}, {Name: "reason", Width: 30}, {Name: "data", Width: 80},
	},
	rows: func(e remote.Event) [][]tabular.Cell {
		return [][]tabular.Cell{{
			tabular.Text(e.Position), tabular.Time(e.At), tabular.Text(remote.OrZero(e.Queue)), tabular.Text(remote.OrZero(e.JobID)),
			tabular.Text(e.Type), tabular.Text(e.Actor), tabular.Text(remote.OrZero(e.Reason)), tabular.Text(string(e.Data)),
		}}
	},
}

// historyRequest is what the command line asks for.
type historyRequest struct {
	queue, format   string
	replay, related bool
	asOf            *time.Time
}

func (h historyRequest) past(at time.Time) bool { return h.asOf != nil && at.After(*h.asOf) }

func Command(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history QUEUE",
		Short: "Show every message and transition of a queue, oldest first",
		Long: `Show every message and transition of a queue, oldest first, from cold storage and the
live log as one. For a material, --replay shows what each message changed, and --as-of
ends with the material as it stood at that time. --related adds the other queues in which
the flows of its jobs have a job, but for those that other objects share.`,
		Example: `  jobledger history A000123
  jobledger history A000123 --replay
  jobledger history A000123 --related
  jobledger history A000123 --as-of 2030-01-31T14:00:00Z
  jobledger history A000123 --format xlsx > A000123.xlsx`,
		Args: command.Arguments("QUEUE"),
	}
	var h historyRequest
	var asOf command.TimeFlag
	formats := strings.Join(historyFormats, ", ")
	cmd.Flags().StringVar(&h.format, "format", "table", "the `FORMAT`: "+formats)
	cmd.Flags().BoolVar(&h.replay, "replay", false, "show what each message changed in the material")
	cmd.Flags().BoolVar(&h.related, "related", false, "also the other queues in which the flows of its jobs have a job")
	cmd.Flags().Var(&asOf, "as-of", "go only up to this time, and show the material as it stood then")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		h.queue, h.format = args[0], strings.ToLower(h.format)
		if cmd.Flags().Changed("as-of") {
			h.asOf = &asOf.Time
		}
		if r.JSON {
			if cmd.Flags().Changed("format") && h.format != "json" {
				return command.Misuse("--json and --format %s contradict each other", h.format)
			}
			h.format = "json"
		}
		switch {
		case !slices.Contains(historyFormats, h.format):
			return command.Misuse("there is no format %q; there are: %s", h.format, formats)
		case h.replay && h.related:
			return command.Misuse("--replay shows one material's changes, and --related the events of several queues. Choose one")
		case h.format == "xlsx" && terminal.IsTerminal(env.Stdout):
			return command.Misuse("a workbook does not belong on a terminal. Add: > history.xlsx")
		}
		then, err := materialAsOf(ctx, r, h)
		if err != nil {
			return err
		}
		if h.replay {
			err = replayMaterial(ctx, r, h)
		} else {
			err = copyHistory(ctx, r, h, then)
		}
		if err != nil || then == nil || h.format != "table" {
			return err
		}
		return printMaterial(r, then, *h.asOf)
	})
}

func copyHistory(ctx context.Context, r *remote.Client, h historyRequest, then *pastMaterial) (err error) {
	columns, fetch := eventColumns, queueHistory(ctx, r, h)
	if h.related {
		columns = relatedColumns()
		if fetch, err = relatedHistory(ctx, r, h); err != nil {
			return err
		}
	}
	_, _, err = remote.CopyPages(columns.list(r.Stdout, h.format), 0, func(variables apiclient.Variables) (remote.Page[remote.Event], error) {
		variables["first"] = historyPage
		page, err := fetch(variables)
		page = endAt(page, func(e remote.Event) bool { return h.past(e.At) })
		if !page.PageInfo.HasNextPage && then != nil && h.format != "table" {
			page.Nodes = append(page.Nodes, then.asEvent(*h.asOf))
		}
		return page, err
	})
	return err
}

func queueHistory(ctx context.Context, r *remote.Client, h historyRequest) remote.Fetch[remote.Event] {
	return func(variables apiclient.Variables) (remote.Page[remote.Event], error) {
		variables["name"] = h.queue
		data, err := remote.Query[struct {
			Queue *struct{ History remote.Page[remote.Event] }
		}](ctx, r, `query($name: String!, $first: Int, $after: String) {
			queue(name: $name) { history(first: $first, after: $after) { nodes { `+remote.EventFields(h.format == "table")+` } `+remote.PageInfoFields+` } } }`, variables)
		if err == nil && data.Queue == nil {
			err = noQueue(h.queue)
		}
		return remote.OrZero(data.Queue).History, err
	}
}

func noQueue(name string) error {
	return fmt.Errorf("there is no queue %q. 'jobledger jobs --queue-prefix' finds queues by the start of their name", name)
}

// endAt makes a page the last one if it has an item that is past the end.
func endAt[T any](page remote.Page[T], past func(T) bool) remote.Page[T] {
	if i := slices.IndexFunc(page.Nodes, past); i >= 0 {
		page.Nodes, page.PageInfo.HasNextPage = page.Nodes[:i], false
	}
	return page
}

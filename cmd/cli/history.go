package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
	"github.com/jobledger/jobledger/processors/export/tabular"
)

const historyPage = 500

var eventColumns = historyColumns[eventView]{
	header: []string{"TIME", "JOB", "EVENT", "ACTOR", "DETAILS"},
	lines: func(e eventView) [][]string {
		return [][]string{{e.time(), orZero(e.JobID), e.Type, e.Actor, e.details()}}
	},
	columns: []tabular.Column{
		{Name: "position"}, {Name: "at", Width: 24}, {Name: "queue", Width: 20}, {Name: "job", Width: 38},
		{Name: "event", Width: 20}, {Name: "actor", Width: 20}, {Name: "reason", Width: 30}, {Name: "data", Width: 80},
	},
	rows: func(e eventView) [][]tabular.Cell {
		return [][]tabular.Cell{{
			tabular.Text(e.Position), tabular.Time(e.At), tabular.Text(orZero(e.Queue)), tabular.Text(orZero(e.JobID)),
			tabular.Text(e.Type), tabular.Text(e.Actor), tabular.Text(orZero(e.Reason)), tabular.Text(string(e.Data)),
		}}
	},
}

// historyRequest is what the command line asks for.
type historyRequest struct {
	queue, format string
	replay        bool
	asOf          *time.Time
}

func (h historyRequest) past(at time.Time) bool { return h.asOf != nil && at.After(*h.asOf) }

func historyCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "history QUEUE",
		Short: "Show every message and transition of a queue, oldest first",
		Long: `Show every message and transition of a queue, oldest first, from cold storage and the
live log as one. For a material, --replay shows what each message changed, and --as-of
ends with the material as it stood at that time.`,
		Example: `  jobledger history A000123
  jobledger history A000123 --replay
  jobledger history A000123 --as-of 2030-01-31T14:00:00Z
  jobledger history A000123 --format xlsx > A000123.xlsx`,
		Args: arguments("QUEUE"),
	}
	var h historyRequest
	var asOf timeFlag
	formats := strings.Join(historyFormats, ", ")
	cmd.Flags().StringVar(&h.format, "format", "table", "the `FORMAT`: "+formats)
	cmd.Flags().BoolVar(&h.replay, "replay", false, "show what each message changed in the material")
	cmd.Flags().Var(&asOf, "as-of", "go only up to this time, and show the material as it stood then")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		h.queue, h.format = args[0], strings.ToLower(h.format)
		if cmd.Flags().Changed("as-of") {
			h.asOf = &asOf.Time
		}
		if r.json {
			if cmd.Flags().Changed("format") && h.format != "json" {
				return misuse("--json and --format %s contradict each other", h.format)
			}
			h.format = "json"
		}
		switch {
		case !slices.Contains(historyFormats, h.format):
			return misuse("there is no format %q; there are: %s", h.format, formats)
		case h.format == "xlsx" && terminal.IsTerminal(a.stdout):
			return misuse("a workbook does not belong on a terminal. Add: > history.xlsx")
		case h.replay:
			return r.replayMaterial(ctx, h)
		}
		return r.copyHistory(ctx, h)
	})
}

func (r *remote) copyHistory(ctx context.Context, h historyRequest) error {
	then, err := r.materialAsOf(ctx, h)
	if err != nil {
		return err
	}
	_, _, err = copyPages(eventColumns.list(r.stdout, h.format), 0, func(variables apicall.Variables) (connection[eventView], error) {
		variables["name"], variables["first"] = h.queue, historyPage
		data, err := query[struct {
			Queue *struct{ History connection[eventView] }
		}](ctx, r, `query($name: String!, $first: Int, $after: String) {
			queue(name: $name) { history(first: $first, after: $after) { nodes { `+eventFields+` } `+pageInfoFields+` } } }`, variables)
		if err == nil && data.Queue == nil {
			err = fmt.Errorf("there is no queue %q. 'jobledger jobs --search' finds queues by the start of their name", h.queue)
		}
		page := endAt(orZero(data.Queue).History, func(e eventView) bool { return h.past(e.At) })
		if !page.PageInfo.HasNextPage && then != nil && h.format != "table" {
			page.Nodes = append(page.Nodes, then.asEvent(*h.asOf))
		}
		return page, err
	})
	if err != nil {
		return err
	}
	return r.printMaterial(then, h)
}

// endAt makes a page the last one if it has an item that is past the end.
func endAt[T any](page connection[T], past func(T) bool) connection[T] {
	if i := slices.IndexFunc(page.Nodes, past); i >= 0 {
		page.Nodes, page.PageInfo.HasNextPage = page.Nodes[:i], false
	}
	return page
}

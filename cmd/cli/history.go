package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func init() { addCommand(historyCommand) }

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

// historyFormats are the values of --format.
var historyFormats = map[string]func(io.Writer) terminal.List[eventView]{
	"json": terminal.JSONList[eventView],
	"table": func(w io.Writer) terminal.List[eventView] {
		return terminal.TableList(w, []string{"TIME", "JOB", "EVENT", "ACTOR", "DETAILS"}, func(e eventView) []string {
			return []string{e.time(), orZero(e.JobID), e.Type, e.Actor, e.details()}
		})
	},
}

func historyCommand(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "history QUEUE",
		Short:   "Show every message and transition of a queue, oldest first",
		GroupID: groupLook,
		Example: `  jobledger history A000123
  jobledger history A000123 --format json > A000123.json`,
		Args: arguments("QUEUE"),
	}
	formats := strings.Join(slices.Sorted(maps.Keys(historyFormats)), ", ")
	format := cmd.Flags().String("format", "table", "the `FORMAT`: "+formats)
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		if r.json {
			if cmd.Flags().Changed("format") && *format != "json" {
				return misuse("--json and --format %s contradict each other", *format)
			}
			*format = "json"
		}
		open, known := historyFormats[*format]
		if !known {
			return misuse("there is no format %q; there are: %s", *format, formats)
		}
		return r.copyHistory(ctx, args[0], open(a.stdout))
	})
}

func (r *remote) copyHistory(ctx context.Context, queue string, list terminal.List[eventView]) error {
	_, _, err := copyPages(list, 0, func(variables apiclient.Variables) (connection[eventView], error) {
		variables["name"] = queue
		data, err := query[struct {
			Queue *struct{ History connection[eventView] }
		}](ctx, r, `query($name: String!, $first: Int, $after: String) {
			queue(name: $name) { history(first: $first, after: $after) { nodes { `+eventFields+` } `+pageInfoFields+` } } }`, variables)
		if err == nil && data.Queue == nil {
			err = fmt.Errorf("there is no queue %q. 'jobledger jobs --search' finds queues by the start of their name", queue)
		}
		return orZero(data.Queue).History, err
	})
	return err
}

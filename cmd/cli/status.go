package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

func init() { addCommand(statusCommand) }

type statusSection struct {
	order    int
	document string
	print    func(io.Writer, json.RawMessage) error
}

var statusSections []statusSection

// addStatusSection adds a part to 'status'; lower orders come first. The query's
// top-level fields become keys of 'status --json', so no two sections may share
// one. A section that has nothing to say prints nothing.
func addStatusSection[T any](order int, document string, print func(w io.Writer, data T) error) {
	statusSections = append(statusSections, statusSection{order, document, func(w io.Writer, raw json.RawMessage) error {
		var data T
		if err := json.Unmarshal(raw, &data); err != nil {
			return err
		}
		return print(w, data)
	}})
	slices.SortStableFunc(statusSections, func(a, b statusSection) int { return cmp.Compare(a.order, b.order) })
}

func statusCommand(a *commandLine) *cobra.Command {
	return a.talkToNode(&cobra.Command{
		Use:     "status",
		Short:   "Show the nodes, the jobs by state, and whatever is paused, stalled or lagging",
		GroupID: groupLook,
		Example: `  jobledger status
  jobledger status --url https://jobs.example.com --json`,
		Args: arguments(),
	}, func(ctx context.Context, r *remote, _ []string) error {
		if r.json {
			return r.statusJSON(ctx)
		}
		separator := ""
		for _, section := range statusSections {
			data, err := query[json.RawMessage](ctx, r, section.document, nil)
			if err != nil {
				return err
			}
			var text bytes.Buffer
			if err := section.print(&text, data); err != nil {
				return err
			}
			if text.Len() == 0 {
				continue
			}
			if _, err := fmt.Fprint(a.stdout, separator, &text); err != nil {
				return err
			}
			separator = "\n"
		}
		return nil
	})
}

func (r *remote) statusJSON(ctx context.Context) error {
	all := map[string]json.RawMessage{}
	for _, section := range statusSections {
		data, err := query[map[string]json.RawMessage](ctx, r, section.document, nil)
		if err != nil {
			return err
		}
		maps.Copy(all, data)
	}
	return terminal.JSON(r.stdout, all)
}

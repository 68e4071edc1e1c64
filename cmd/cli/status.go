package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

type statusSection struct {
	document string
	print    func(io.Writer, json.RawMessage) error
}

// statusSections is what 'status' shows, in this order. The top-level fields of the queries become keys
// of 'status --json', so no two sections may share one. A section that has nothing to say prints nothing.
var statusSections = []statusSection{
	section(clusterQuery, printCluster),
	section(agentsQuery, printAgents),
	section(`{ stats { state count } }`, printStats),
	section(stallsQuery, printStalls),
	section(`{ waits { cause kind stalled queues waiting since } }`, printTurns),
	section(resourcesQuery, printResources),
	section(projectionsQuery, printProjections),
	section(channelsQuery, printChannels),
	section(refusedStatusQuery, printRefusedStatus),
	section(heldBackQuery, printHeldBack),
	section(sealsQuery, printSeals),
}

func section[T any](document string, print func(w io.Writer, data T) error) statusSection {
	return statusSection{document, func(w io.Writer, raw json.RawMessage) error {
		var data T
		if err := json.Unmarshal(raw, &data); err != nil {
			return err
		}
		return print(w, data)
	}}
}

func statusCommand(a *commandLine) *cobra.Command {
	return a.talkToNode(&cobra.Command{
		Use:   "status",
		Short: "Show the nodes, the jobs by state, and whatever is paused, stalled or lagging",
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

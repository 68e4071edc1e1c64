// Package operate has the commands that show and steer a running cluster: its status, queues, pauses, holds,
// resources, schedules, housekeeping, read models and agents.
package operate

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
)

// statusSection prints into a buffer, so its writes cannot fail.
type statusSection struct {
	document string
	print    func(io.Writer, json.RawMessage) error
}

// statusSections is what 'status' shows, in this order. The top-level fields of the queries become keys
// of 'status --json', so no two sections may share one. A section that has nothing to say prints nothing.
var statusSections = []statusSection{
	section(ClusterQuery, printCluster),
	agentList.section(),
	stateList.section(),
	section(stallList.query(), printStalls),
	section(`{ waits { cause kind stalled queues waiting since } }`, printTurns),
	resourceList.section(),
	projectionList.section(),
	channelList.section(),
	section(refusedStatusQuery, printRefusedStatus),
	section(expectationsQuery, printExpectations),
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

func Status(env *command.Env) *cobra.Command {
	return remote.Command(env, &cobra.Command{
		Use:   "status",
		Short: "Show the nodes, the jobs by state, and whatever is paused, stalled or lagging",
		Example: `  jobledger status
  jobledger status --url https://jobs.example.com --json`,
		Args: command.Arguments(),
	}, func(ctx context.Context, r *remote.Client, _ []string) error {
		all := map[string]json.RawMessage{}
		separator := ""
		for _, section := range statusSections {
			data, err := remote.Query[json.RawMessage](ctx, r, section.document, nil)
			if err != nil {
				return err
			}
			var text bytes.Buffer
			if r.JSON {
				err = json.Unmarshal(data, &all) // which adds its keys
			} else {
				err = section.print(&text, data)
			}
			if err != nil {
				return err
			}
			if text.Len() == 0 {
				continue
			}
			if _, err := fmt.Fprint(env.Stdout, separator, &text); err != nil {
				return err
			}
			separator = "\n"
		}
		if r.JSON {
			return terminal.JSON(r.Stdout, all)
		}
		return nil
	})
}

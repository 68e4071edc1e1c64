package jobs

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
	"github.com/jobledger/jobledger/projections/query"
)

// shownOfFlow is how many of a flow's jobs are drawn for people. JSON has up to query.MaxPage.
const shownOfFlow = 100

const traceQuery = `query($id: ID!, $jobs: Int) { trace(id: $id) {
	id verdict succeeded ignored givenUp failed open forgotten hidden truncated jobCount ` + remote.AsOfFields + `
	jobs(first: $jobs) {
		id type queues state outcome parentId level copyOf replaced ignored awaitsFollowUps forgottenFollowUps
		job { createdAt finishedAt error waitingFor }
	} } }`

func Trace(env *command.Env) *cobra.Command {
	var filter jobFilter
	var limit uint
	cmd := &cobra.Command{
		Use:   "trace [ID]",
		Short: "Show a message and all that came of it",
		Long: `Show the flow of a job as a tree, with each job's state and why it waits, and say whether
all its deliveries have arrived. With filters, show each flow that has a matching job, newest first.`,
		Example: `  jobledger trace 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60
  jobledger trace --where order=4711`,
		Args: func(_ *cobra.Command, args []string) error {
			switch {
			case len(args) > 1 || (len(args) == 1) != filter.empty():
				return command.Misuse("trace takes either one job's ID, or filters such as --where NAME=VALUE")
			case limit == 0 || limit > query.MaxPage:
				return command.Misuse("--limit is %d; it must be from 1 to %d. For older flows, add --created-to", limit, query.MaxPage)
			}
			return nil
		},
	}
	filter.addFlags(cmd.Flags())
	cmd.Flags().UintVar(&limit, "limit", 20, "show at most `N` flows")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		if len(args) == 0 {
			return traceMatches(ctx, r, filter, limit)
		}
		found, err := findFlow(ctx, r, args[0])
		switch {
		case err != nil:
			return err
		case found == nil:
			return fmt.Errorf("there is no job %q. 'jobledger jobs' lists them", args[0])
		}
		return terminal.WriteAll(flowList(r), []*flow{found})
	})
}

func findFlow(ctx context.Context, r *remote.Client, id string) (*flow, error) {
	variables := apiclient.Variables{"id": id, "jobs": shownOfFlow}
	if r.JSON {
		variables["jobs"] = query.MaxPage
	}
	data, err := remote.Query[struct{ Trace *flow }](ctx, r, traceQuery, variables)
	return data.Trace, err
}

// traceMatches asks for each flow's jobs by itself, since one query may not cost as much as all of them.
func traceMatches(ctx context.Context, r *remote.Client, filter jobFilter, limit uint) error {
	if err := filter.warn(ctx, r); err != nil {
		return err
	}
	data, err := remote.Query[struct {
		Traces struct {
			Nodes []flow
			More  bool
			AsOf  remote.AsOf
		}
	}](ctx, r, `query($filter: JobFilter, $first: Int) { traces(filter: $filter, first: $first) { nodes { id } more `+remote.AsOfFields+` } }`,
		apiclient.Variables{"filter": filter, "first": limit})
	if err != nil {
		return err
	}
	r.Position = remote.OrZero(data.Traces.AsOf.Position) // so that none of the queries below waits for the read models again
	list := flowList(r)
	for _, match := range data.Traces.Nodes {
		found, err := findFlow(ctx, r, match.ID)
		if err == nil && found != nil {
			err = list.Add([]*flow{found})
		}
		if err != nil {
			return err
		}
	}
	if err := list.Close(); err != nil {
		return err
	}
	switch shown := len(data.Traces.Nodes); {
	case data.Traces.More:
		r.Note("The list ends after %s. Raise --limit, or add --created-to for older ones.", terminal.Counted(shown, "flow"))
	case shown == 0:
		r.Note("%s", strings.TrimSpace("No job matches. "+data.Traces.AsOf.Warning()))
	}
	return nil
}

// flowList writes one JSON array, or the flows' trees with an empty line between them.
func flowList(r *remote.Client) terminal.List[*flow] {
	if r.JSON {
		return terminal.JSONList[*flow](r.Stdout)
	}
	separator := ""
	add := func(flows []*flow) error {
		for _, f := range flows {
			if _, err := io.WriteString(r.Stdout, separator); err != nil {
				return err
			}
			if err := f.draw(r.Stdout); err != nil {
				return err
			}
			separator = "\n"
		}
		return nil
	}
	return terminal.PlainList(add)
}

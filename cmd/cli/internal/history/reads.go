package history

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Reads(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reads",
		Short: "List who has read which contents, newest first",
		Long: `List who has read payloads, packets, results, logs, whole errors, refused messages, exports,
bundles, replays and rehearsals. Each entry is one request. --json names all of its jobs.`,
		Example: `  jobledger reads --job 0199c1f0-5d3a-7c41-9b7e-3f2a6c8d1e04
  jobledger reads --actor quality --limit 0 --json`,
		Args: command.Arguments(),
	}
	job := cmd.Flags().String("job", "", "only the reads of the job with this `ID`")
	actor := cmd.Flags().String("actor", "", "only the reads by the caller of this `NAME`")
	limit := cmd.Flags().Uint("limit", 50, "list at most `N` reads; 0 lists all")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		list := terminal.MultiRowList(r.Stdout, []string{"TIME", "ACTOR", "ROUTE", "CONTENT", "OF"}, readLines)
		if r.JSON {
			list = terminal.JSONList[remote.Event](r.Stdout)
		}
		return remote.ListPages(r, "reads", list, int(*limit), func(variables apiclient.Variables) (remote.Page[remote.Event], error) {
			variables["actor"] = *actor
			if cmd.Flags().Changed("job") {
				variables["job"] = *job
			}
			data, err := remote.Query[struct{ Reads remote.Page[remote.Event] }](ctx, r, `query($job: ID, $actor: String, $first: Int, $after: String) {
				reads(job: $job, actor: $actor, first: $first, after: $after) { nodes { `+remote.EventFields(!r.JSON)+` } `+remote.PageInfoFields+` } }`, variables)
			return data.Reads, err
		})
	})
}

// readLines has a line for each kind of content in a read.
func readLines(e remote.Event) (lines [][]string) {
	var read domain.ContentRead
	_ = json.Unmarshal(e.Data, &read) // the node wrote it from this type
	request := []string{e.Time(), e.Actor, string(read.Route)}
	if len(read.Contents) == 0 {
		return [][]string{append(request, strings.Join(read.Asked, ", "), "")}
	}
	for _, contents := range read.Contents {
		kind := string(contents.Kind)
		if contents.Version > 0 {
			kind += fmt.Sprintf(" (version %d)", contents.Version)
		}
		lines = append(lines, append(request, kind, terminal.Shorten(whose(contents), remote.CellLimit)))
		request = make([]string, len(request))
	}
	return lines
}

func whose(contents domain.ReadContents) string {
	switch {
	case contents.Scope != nil:
		return scopeWords(contents.Scope)
	case len(contents.Jobs) == 1:
		return "job " + contents.Jobs[0].String()
	case len(contents.Jobs) > 1:
		return fmt.Sprintf("%d jobs", len(contents.Jobs))
	case len(contents.Names) == 1 && contents.Unnamed == 0:
		return contents.Names[0]
	}
	return fmt.Sprintf("%d of them", len(contents.Names)+contents.Unnamed)
}

func scopeWords(scope *domain.ReadScope) string {
	words := "jobs"
	if len(scope.Types) > 0 {
		words += " of " + strings.Join(scope.Types, ", ")
	}
	if len(scope.Queues) > 0 {
		words += " in " + strings.Join(scope.Queues, ", ")
	}
	if scope.Through > 0 {
		words += fmt.Sprintf(" from position %d through %d", scope.From, scope.Through)
	}
	if scope.Seconds > 0 {
		words += fmt.Sprintf(" with events from position %d on, for %d s", scope.EventsFrom, scope.Seconds)
	}
	return words
}

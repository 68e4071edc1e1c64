package cli

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func jobsCommand(a *commandLine) *cobra.Command {
	var filter jobFilter
	var limit uint
	cmd := &cobra.Command{
		Use:   "jobs",
		Short: "List jobs, newest first",
		Example: `  jobledger jobs --state failed,blacklisted
  jobledger jobs --type SAP-I-01 --created-from -2h --limit 0 --json`,
		Args: arguments(),
	}
	filter.addFlags(cmd.Flags())
	cmd.Flags().UintVar(&limit, "limit", 50, "list at most `N` jobs; 0 lists all")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, _ []string) error {
		list := newList(a.stdout, r.json, []string{"ID", "TYPE", "QUEUE", "STATE", "ATTEMPTS", "NODE", "CREATED", "REMARK"}, func(j jobView) []string {
			return []string{j.ID, j.Type, strings.Join(j.Queues, ", "), string(j.State), strconv.Itoa(j.Attempts), orZero(j.Node), terminal.Time(j.CreatedAt), j.remark()}
		})
		n, more, err := copyPages(list, int(limit), func(variables apicall.Variables) (connection[jobView], error) {
			variables["filter"] = filter
			data, err := query[struct{ Jobs connection[jobView] }](ctx, r, `query($filter: JobFilter, $first: Int, $after: String) {
				jobs(filter: $filter, first: $first, after: $after) { nodes { `+jobFields+` } `+pageInfoFields+` } }`, variables)
			return data.Jobs, err
		})
		if err == nil {
			a.noteLength("jobs", n, more)
		}
		return err
	})
}

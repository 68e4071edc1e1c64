// Package jobs has the commands that list, show, export and repair jobs.
package jobs

import (
	"context"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func List(env *command.Env) *cobra.Command {
	var filter jobFilter
	var limit uint
	cmd := &cobra.Command{
		Use:   "jobs",
		Short: "List jobs, newest first",
		Example: `  jobledger jobs --state failed,blacklisted
  jobledger jobs --where plant=1000 --where material=4711
  jobledger jobs --type SAP-I-01 --created-from -2h --limit 0 --json`,
		Args: command.Arguments(),
	}
	filter.addFlags(cmd.Flags())
	cmd.Flags().UintVar(&limit, "limit", 50, "list at most `N` jobs; 0 lists all")
	oldestFirst := cmd.Flags().Bool("oldest-first", false, "begin with the oldest job")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		if err := filter.warn(ctx, r); err != nil {
			return err
		}
		list := terminal.NewList(env.Stdout, r.JSON, []string{"ID", "TYPE", "QUEUE", "STATE", "ATTEMPTS", "NODE", "CREATED", "REMARK"}, func(j remote.Job) []string {
			return []string{j.ID, j.Type, strings.Join(j.Queues, ", "), string(j.State), strconv.Itoa(j.Attempts), remote.OrZero(j.Node), terminal.Time(j.CreatedAt), j.Remark()}
		})
		return remote.ListPages(r, "jobs", list, int(limit), func(variables apiclient.Variables) (remote.Page[remote.Job], error) {
			variables["filter"] = filter
			if *oldestFirst {
				variables["order"] = "OLDEST_FIRST"
			}
			data, err := remote.Query[struct{ Jobs remote.Page[remote.Job] }](ctx, r, `query($filter: JobFilter, $first: Int, $after: String, $order: Order) {
				jobs(filter: $filter, first: $first, after: $after, order: $order) { nodes { `+r.ListedJobFields()+` } `+remote.PageInfoFields+` } }`, variables)
			return data.Jobs, err
		})
	})
}

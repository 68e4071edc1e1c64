package cli

import (
	"cmp"
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func init() { addCommand(jobsCommand) }

const jobFields = `id type queue queues state attempts node error waitingFor createdAt finishedAt attributes`

// jobView is a job as the API shows it.
type jobView struct {
	ID         string            `json:"id"`
	Type       string            `json:"type"`
	Queue      string            `json:"queue"`
	Queues     []string          `json:"queues"`
	State      domain.State      `json:"state"`
	Attempts   int               `json:"attempts"`
	Node       *string           `json:"node"`
	Error      *string           `json:"error"`
	WaitingFor *string           `json:"waitingFor"`
	CreatedAt  time.Time         `json:"createdAt"`
	FinishedAt *time.Time        `json:"finishedAt"`
	Attributes map[string]string `json:"attributes"`
}

// testRemark keeps a test IDoc's SUCCEEDED from being read as applied. It is empty for other jobs.
func (j jobView) testRemark() string {
	if j.Attributes["test"] != "X" {
		return ""
	}
	return "a test IDoc, which the built-in processors neither apply nor pass on"
}

// remark is what an operator most needs to know about the job.
func (j jobView) remark() string {
	return terminal.Shorten(cmp.Or(orZero(j.Error), orZero(j.WaitingFor), j.testRemark()), cellLimit)
}

func jobsCommand(a *commandLine) *cobra.Command {
	var filter jobFilter
	var limit uint
	cmd := &cobra.Command{
		Use:     "jobs",
		Short:   "List jobs, newest first",
		GroupID: groupLook,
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

package operate

import (
	"context"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

type queueView struct {
	Name    string      `json:"name"`
	Blocked bool        `json:"blocked"`
	Paused  bool        `json:"paused"`
	Waiting int64       `json:"waiting"`
	Head    *remote.Job `json:"head"`
}

func (q queueView) row() []string {
	status := "idle"
	switch {
	case q.Blocked && q.Paused:
		status = "blocked, paused"
	case q.Blocked:
		status = "blocked"
	case q.Paused:
		status = "paused"
	case q.Head != nil:
		status = "active"
	}
	head := remote.OrZero(q.Head)
	return []string{q.Name, status, terminal.Count(q.Waiting), head.ID, string(head.State), head.Remark()}
}

type stallView struct {
	Cause   string    `json:"cause"`
	Kind    string    `json:"kind"`
	Stalled bool      `json:"stalled"`
	Queues  int64     `json:"queues"`
	Waiting int64     `json:"waiting"`
	Since   time.Time `json:"since"`
}

// stallList does not shorten a cause, since it is to be pasted after --cause.
var stallList = listing[stallView]{
	plural: "stalled queues", field: "stalls",
	selection: "cause kind stalled queues waiting since",
	header:    []string{"QUEUES", "WAITING", "SINCE", "CAUSE"},
	row:       stallView.row,
}

func (s stallView) row() []string {
	return []string{terminal.Count(s.Queues), terminal.Count(s.Waiting), terminal.Time(s.Since), s.Cause}
}

func Queues(env *command.Env) *cobra.Command {
	var byCause, blocked bool
	var cause command.NonEmpty
	var limit uint
	cmd := &cobra.Command{
		Use:   "queues",
		Short: "List queues, or why they cannot move",
		Example: `  jobledger queues --blocked
  jobledger queues --by-cause`,
		Args: command.Arguments(),
	}
	flags := cmd.Flags()
	flags.BoolVar(&byCause, "by-cause", false, "group the queues that cannot move by their cause")
	flags.BoolVar(&blocked, "blocked", false, "only queues whose head is RETRYING, FAILED or BLACKLISTED")
	flags.Var(&cause, "cause", "only queues stalled by this `CAUSE`")
	flags.UintVar(&limit, "limit", 50, "list at most `N` queues; 0 lists all")
	cmd.MarkFlagsMutuallyExclusive("by-cause", "blocked")
	cmd.MarkFlagsMutuallyExclusive("by-cause", "cause")
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, _ []string) error {
		if byCause {
			return stallList.show(ctx, r, nil)
		}
		list := terminal.NewList(env.Stdout, r.JSON, []string{"QUEUE", "STATUS", "WAITING", "HEAD", "STATE", "REMARK"}, queueView.row)
		return remote.ListPages(r, "queues", list, int(limit), func(variables apiclient.Variables) (remote.Page[queueView], error) {
			variables["cause"] = remote.OrNull(string(cause))
			if flags.Changed("blocked") {
				variables["blocked"] = blocked
			}
			data, err := remote.Query[struct{ Queues remote.Page[queueView] }](ctx, r, `query($blocked: Boolean, $cause: String, $first: Int, $after: String) {
				queues(blocked: $blocked, cause: $cause, first: $first, after: $after) {
					nodes { name blocked paused waiting head { `+r.ListedJobFields()+` } } `+remote.PageInfoFields+` } }`, variables)
			return data.Queues, err
		})
	})
}

const stallsInStatus = 10

func printStalls(w io.Writer, data struct{ Stalls []stallView }) error {
	return printCauses(w, "Queues that cannot move:", data.Stalls)
}

func printTurns(w io.Writer, data struct{ Waits []stallView }) error {
	return printCauses(w, "Queues whose turn is coming:", slices.DeleteFunc(data.Waits, func(s stallView) bool { return s.Stalled }))
}

func printCauses(w io.Writer, title string, causes []stallView) error {
	if len(causes) == 0 {
		return nil
	}
	fmt.Fprintln(w, title)
	err := stallList.write(w, false, causes[:min(len(causes), stallsInStatus)])
	if rest := len(causes) - stallsInStatus; rest > 0 {
		fmt.Fprintf(w, "and %s; 'jobledger status --json' has them all\n", terminal.Counted(rest, "more cause"))
	}
	return err
}

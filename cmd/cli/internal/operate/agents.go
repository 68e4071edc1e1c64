package operate

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

type agentView struct {
	Name               string     `json:"name"`
	Connected          bool       `json:"connected"`
	OtherSpool         bool       `json:"otherSpool"`
	LastSeenAt         *time.Time `json:"lastSeenAt"`
	Jobs               int64      `json:"jobs"`
	Running            int64      `json:"running"`
	SpooledSubmissions int64      `json:"spooledSubmissions"`
	SpooledReports     int64      `json:"spooledReports"`
	SpoolBytes         int64      `json:"spoolBytes"`
	SpoolLimit         int64      `json:"spoolLimit"`
}

var agentList = listing[agentView]{
	plural: "agents", field: "agents",
	selection: "name connected otherSpool lastSeenAt jobs running spooledSubmissions spooledReports spoolBytes spoolLimit",
	header:    []string{"AGENT", "LINK", "JOBS", "RUNNING", "SPOOLED"},
	row:       agentView.row,
}

func (a agentView) row() []string {
	link := "up"
	if a.LastSeenAt == nil {
		link = "never connected"
	} else if !a.Connected {
		link = "down since " + a.LastSeenAt.UTC().Format(time.RFC3339)
	}
	if a.OtherSpool {
		link += "; another spool calls by this name, and gets no jobs"
	}
	return []string{a.Name, link, terminal.Count(a.Jobs), terminal.Count(a.Running), terminal.Count(a.SpooledSubmissions)}
}

func Agents(env *command.Env) *cobra.Command {
	cmd := agentList.command(env, &cobra.Command{
		Use: "agents", Short: "List the remote agents, their links and their backlogs",
		Example: "  jobledger agents",
	})
	cmd.AddCommand(takeBackCommand(env))
	return cmd
}

func takeBackCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "take-back AGENT", Short: "Take all jobs from a lost agent by force", Args: command.Arguments("AGENT"),
		Long: `Take all jobs from a lost agent by force, and free its name for a new spool.

The agent may have run them, so each queue's head is left FAILED, for you to restart
or archive. Whatever the agent reports about them later is recorded as late, and
a job that it reports as done is not started again. A job that another spool or a
node has started by then runs twice, so look at the site before you restart one.`,
		Example: `  jobledger agents take-back plant-7 --reason "the site's server was scrapped"`,
	}
	reason := command.ReasonFlag(cmd)
	_ = cmd.MarkFlagRequired("reason") // the flag exists
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		o, err := r.Change(ctx, `mutation($agent: String!, $reason: String!) {
			outcome: takeBackJobs(agent: $agent, reason: $reason) { `+remote.OutcomeFields+` } }`, apiclient.Variables{"agent": args[0], "reason": *reason})
		if err != nil {
			return err
		}
		return r.Report(o, fmt.Sprintf("Took back %s.", terminal.Counted(o.Changed, "job")))
	})
}

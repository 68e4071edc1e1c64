package operate

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

const agentsQuery = `{ agents { name connected lastSeenAt jobs running spooledSubmissions spooledReports spoolBytes spoolLimit } }`

type agentsData struct{ Agents []agentView }

type agentView struct {
	Name               string     `json:"name"`
	Connected          bool       `json:"connected"`
	LastSeenAt         *time.Time `json:"lastSeenAt"`
	Jobs               int64      `json:"jobs"`
	Running            int64      `json:"running"`
	SpooledSubmissions int64      `json:"spooledSubmissions"`
	SpooledReports     int64      `json:"spooledReports"`
	SpoolBytes         int64      `json:"spoolBytes"`
	SpoolLimit         int64      `json:"spoolLimit"`
}

func agentList(w io.Writer, json bool) terminal.List[agentView] {
	return remote.NewList(w, json, []string{"AGENT", "LINK", "JOBS", "RUNNING", "SPOOLED"}, func(a agentView) []string {
		link := "up"
		if a.LastSeenAt == nil {
			link = "never connected"
		} else if !a.Connected {
			link = "down since " + a.LastSeenAt.UTC().Format(time.RFC3339)
		}
		return []string{a.Name, link, terminal.Count(a.Jobs), terminal.Count(a.Running), terminal.Count(a.SpooledSubmissions)}
	})
}

func printAgents(w io.Writer, data agentsData) error {
	if len(data.Agents) == 0 {
		return nil
	}
	return remote.WriteAll(agentList(w, false), data.Agents)
}

func Agents(env *command.Env) *cobra.Command {
	cmd := remote.Command(env, &cobra.Command{
		Use: "agents", Short: "List the remote agents, their links and their backlogs", Args: command.Arguments(),
		Example: "  jobledger agents",
	}, func(ctx context.Context, r *remote.Client, _ []string) error {
		data, err := remote.Query[agentsData](ctx, r, agentsQuery, nil)
		if err != nil {
			return err
		}
		remote.NoteLength(env, "agents", len(data.Agents), false)
		return remote.WriteAll(agentList(r.Stdout, r.JSON), data.Agents)
	})
	cmd.AddCommand(takeBackCommand(env))
	return cmd
}

func takeBackCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "take-back AGENT", Short: "Take all jobs from a lost agent by force", Args: command.Arguments("AGENT"),
		Long: `Take all jobs from a lost agent by force, and free its name for a new spool.

The agent may have run them, so each queue's head is left FAILED, for you to restart
or archive. Whatever the agent reports about them later is recorded as late.`,
		Example: `  jobledger agents take-back plant-7 --reason "the site's server was scrapped"`,
	}
	reason := cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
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

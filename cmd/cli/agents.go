package cli

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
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
	return newList(w, json, []string{"AGENT", "LINK", "JOBS", "RUNNING", "SPOOLED"}, func(a agentView) []string {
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
	return writeAll(agentList(w, false), data.Agents)
}

func agentsCommand(a *commandLine) *cobra.Command {
	cmd := a.talkToNode(&cobra.Command{
		Use: "agents", Short: "List the remote agents, their links and their backlogs", Args: arguments(),
		Example: "  jobledger agents",
	}, func(ctx context.Context, r *remote, _ []string) error {
		data, err := query[agentsData](ctx, r, agentsQuery, nil)
		if err != nil {
			return err
		}
		r.noteLength("agents", len(data.Agents), false)
		return writeAll(agentList(r.stdout, r.json), data.Agents)
	})
	cmd.AddCommand(takeBackCommand(a))
	return cmd
}

func takeBackCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use: "take-back AGENT", Short: "Take all jobs from a lost agent by force", Args: arguments("AGENT"),
		Long: `Take all jobs from a lost agent by force, and free its name for a new spool.

The agent may have run them, so each queue's head is left FAILED, for you to restart
or archive. Whatever the agent reports about them later is recorded as late.`,
		Example: `  jobledger agents take-back plant-7 --reason "the site's server was scrapped"`,
	}
	reason := cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
	_ = cmd.MarkFlagRequired("reason") // the flag exists
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		o, err := r.command(ctx, `mutation($agent: String!, $reason: String!) {
			outcome: takeBackJobs(agent: $agent, reason: $reason) { `+outcomeFields+` } }`, apicall.Variables{"agent": args[0], "reason": *reason})
		if err != nil {
			return err
		}
		return r.report(o, fmt.Sprintf("Took back %s.", terminal.Counted(o.Changed, "job")))
	})
}

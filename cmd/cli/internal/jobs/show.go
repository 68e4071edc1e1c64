package jobs

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Show(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "job ID",
		Short: "Show one job with its links and events, or get one of its contents",
		Long: `Show one job, its parent, follow-ups and copies, and its events.

--payload, --result, --log and --sent write the exact bytes to a file or a pipe.
On a terminal, control characters are spelled out.`,
		Example: `  jobledger job 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60
  jobledger job 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --payload > message.xml`,
		Args: command.Arguments("ID"),
	}
	parts := map[string]*bool{}
	for _, part := range []string{"payload", "result", "log"} {
		parts[part] = cmd.Flags().Bool(part, false, "write the job's "+part)
	}
	parts["sent"] = cmd.Flags().Bool("sent", false, "write what the job's map made for its receiver")
	version := cmd.Flags().Int("payload-version", 0, "write version `N` of an edited job's payload; the submitted one is 1")
	remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		id, err := r.WholeID(ctx, args[0])
		if err != nil {
			return err
		}
		if cmd.Flags().Changed("payload-version") {
			return writeBytes(r, func(w io.Writer) error { return r.API.DownloadVersion(ctx, w, id, *version) })
		}
		for part, wanted := range parts {
			if *wanted {
				return writeBytes(r, func(w io.Writer) error { return r.API.Download(ctx, w, id, part) })
			}
		}
		return showJob(ctx, r, id)
	})
	cmd.MarkFlagsMutuallyExclusive("payload", "result", "log", "sent", "json")
	cmd.MarkFlagsMutuallyExclusive("payload-version", "result", "log", "sent", "json")
	return cmd
}

func writeBytes(r *remote.Client, download func(io.Writer) error) error {
	if !terminal.IsTerminal(r.Stdout) {
		return download(r.Stdout)
	}
	var content bytes.Buffer
	if err := download(&content); err != nil {
		return err
	}
	_, err := fmt.Fprintln(r.Stdout, terminal.Lines(strings.ReplaceAll(content.String(), "\r\n", "\n")))
	return err
}

// allOfJob reads all pages of one of a job's lists.
func allOfJob[T any](ctx context.Context, r *remote.Client, id, list, fields string) ([]T, error) {
	all := []T{}
	gather := func(page []T) error {
		all = append(all, page...)
		return nil
	}
	_, _, err := remote.CopyPages(terminal.PlainList(gather), 0, func(variables apiclient.Variables) (remote.Page[T], error) {
		variables["id"] = id
		data, err := remote.Query[struct {
			Job struct{ List remote.Page[T] }
		}](ctx, r, `query($id: ID!, $first: Int, $after: String) {
			job(id: $id) { list: `+list+`(first: $first, after: $after) { nodes { `+fields+` } `+remote.PageInfoFields+` } } }`, variables)
		return data.Job.List, err
	})
	return all, err
}

func showJob(ctx context.Context, r *remote.Client, id string) error {
	job, err := r.FindJob(ctx, id)
	if err != nil {
		return err
	}
	links, err := findRelatives(ctx, r, id)
	if err != nil {
		return err
	}
	events, err := allOfJob[jobEvent](ctx, r, id, "events", remote.EventFields(!r.JSON)+" configurationVersion")
	if err != nil {
		return err
	}
	version := latestVersion(events)
	if r.JSON {
		return terminal.JSON(r.Stdout, struct {
			remote.Job
			relatives
			ConfigurationVersion *int       `json:"configurationVersion"`
			Events               []jobEvent `json:"events"`
		}{job, links, version, events})
	}
	facts := terminal.NewTable(r.Stdout)
	for _, fact := range append([][2]string{
		{"Job", job.ID}, {"Type", job.Type}, {"Queue", strings.Join(job.Queues, ", ")}, {"State", string(job.State)},
		{"Priority", strings.ToLower(job.Priority)},
		{"Attempts", strconv.Itoa(job.Attempts)}, {"Node", remote.OrZero(job.Node)}, {"Configuration", versionText("version ", version)},
		{"Created", terminal.Time(job.CreatedAt)}, {"Finished", terminal.Time(remote.OrZero(job.FinishedAt))},
		{"Waiting for", remote.OrZero(job.WaitingFor)}, {"Error", remote.OrZero(job.Error)}, {"Remark", job.TestRemark()},
		{"Warning", ranTwice(events)},
		{"Source", remote.OrZero(job.Source)}, {"Attributes", job.AttributeLines()},
	}, links.facts()...) {
		label := fact[0]
		for line := range strings.Lines(fact[1]) {
			facts.Row(label, terminal.Lines(line))
			label = ""
		}
	}
	facts.Row()
	if err := facts.Flush(); err != nil {
		return err
	}
	return terminal.WriteAll(terminal.NewList(r.Stdout, false, []string{"TIME", "EVENT", "ACTOR", "DETAILS"}, func(e jobEvent) []string {
		return []string{e.Time(), e.Type, e.Actor, e.Details() + versionText("  configuration=", e.ConfigurationVersion)}
	}), events)
}

// jobEvent is an event with, if it starts an attempt, the version of the configuration under which that ran.
type jobEvent struct {
	remote.Event
	ConfigurationVersion *int `json:"configurationVersion,omitempty"`
}

// ranTwice returns a warning if a job was started anew after a take-back, and its first agent has reported a success too.
func ranTwice(events []jobEvent) string {
	var takenBack, startedAnew bool
	var doneBy string
	for _, e := range events {
		var late domain.JobReportedLate
		switch {
		case e.Type == "JobTakenBack":
			takenBack = true
		case e.Type == "JobStarted" && takenBack:
			startedAnew = true
		case e.Type == "JobReportedLate" && json.Unmarshal(e.Data, &late) == nil && late.What == "succeeded":
			doneBy = e.Actor
		}
	}
	if !startedAnew || doneBy == "" {
		return ""
	}
	return fmt.Sprintf("It ran twice: it was started again after it was taken back, and %s has reported that its earlier run succeeded.", doneBy)
}

func latestVersion(events []jobEvent) (version *int) {
	for _, e := range events {
		if e.Type == "JobStarted" {
			version = e.ConfigurationVersion
		}
	}
	return version
}

func versionText(label string, version *int) string {
	if version == nil {
		return ""
	}
	return label + strconv.Itoa(*version)
}

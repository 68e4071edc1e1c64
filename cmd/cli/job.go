package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func jobCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "job ID",
		Short: "Show one job and its events, or get its payload, result or log",
		Long: `Show one job and its events.

--payload, --result and --log write the exact bytes to a file or a pipe.
On a terminal, control characters are spelled out.`,
		Example: `  jobledger job 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60
  jobledger job 0193f2a4-7c1e-7b52-9d3a-5e8f1c2b4a60 --payload > message.xml`,
		Args: arguments("ID"),
	}
	parts := map[string]*bool{}
	for _, part := range []string{"payload", "result", "log"} {
		parts[part] = cmd.Flags().Bool(part, false, "write the job's "+part)
	}
	version := cmd.Flags().Int("payload-version", 0, "write version `N` of an edited job's payload; the submitted one is 1")
	a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		if cmd.Flags().Changed("payload-version") {
			return r.writeBytes(func(w io.Writer) error { return r.client.DownloadVersion(ctx, w, args[0], *version) })
		}
		for part, wanted := range parts {
			if *wanted {
				return r.writeBytes(func(w io.Writer) error { return r.client.Download(ctx, w, args[0], part) })
			}
		}
		return r.showJob(ctx, args[0])
	})
	cmd.MarkFlagsMutuallyExclusive("payload", "result", "log", "json")
	cmd.MarkFlagsMutuallyExclusive("payload-version", "result", "log", "json")
	return cmd
}

func (r *remote) writeBytes(download func(io.Writer) error) error {
	if !terminal.IsTerminal(r.stdout) {
		return download(r.stdout)
	}
	var content bytes.Buffer
	if err := download(&content); err != nil {
		return err
	}
	_, err := fmt.Fprintln(r.stdout, terminal.Lines(strings.ReplaceAll(content.String(), "\r\n", "\n")))
	return err
}

// gathered is a list that keeps its items.
type gathered[T any] []T

func (g *gathered[T]) Add(page []T) error {
	*g = append(*g, page...)
	return nil
}

func (*gathered[T]) Close() error { return nil }

func (r *remote) showJob(ctx context.Context, id string) error {
	job, err := r.findJob(ctx, id)
	if err != nil {
		return err
	}
	events := gathered[eventView]{}
	_, _, err = copyPages(&events, 0, func(variables apicall.Variables) (connection[eventView], error) {
		variables["id"] = id
		data, err := query[struct {
			Job struct{ Events connection[eventView] }
		}](ctx, r, `query($id: ID!, $first: Int, $after: String) {
			job(id: $id) { events(first: $first, after: $after) { nodes { `+eventFields+` } `+pageInfoFields+` } } }`, variables)
		return data.Job.Events, err
	})
	if err != nil {
		return err
	}
	if r.json {
		return terminal.JSON(r.stdout, struct {
			jobView
			Events []eventView `json:"events"`
		}{job, events})
	}
	facts := terminal.NewTable(r.stdout)
	for _, fact := range [][2]string{
		{"Job", job.ID}, {"Type", job.Type}, {"Queue", strings.Join(job.Queues, ", ")}, {"State", string(job.State)},
		{"Attempts", strconv.Itoa(job.Attempts)}, {"Node", orZero(job.Node)},
		{"Created", terminal.Time(job.CreatedAt)}, {"Finished", terminal.Time(orZero(job.FinishedAt))},
		{"Waiting for", orZero(job.WaitingFor)}, {"Error", orZero(job.Error)}, {"Remark", job.testRemark()},
	} {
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
	return writeAll(terminal.TableList(r.stdout, []string{"TIME", "EVENT", "ACTOR", "DETAILS"}, func(e eventView) []string {
		return []string{e.time(), e.Type, e.Actor, e.details()}
	}), events)
}

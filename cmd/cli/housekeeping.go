package cli

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

func housekeepingCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use: "housekeeping", Short: "List the housekeeping tasks, or run one now",
		Example: "  jobledger housekeeping list\n  jobledger housekeeping run archive",
	}
	cmd.AddCommand(housekeepingListCommand(a), housekeepingRunCommand(a))
	return cmd
}

type taskView struct {
	timetable
	LastRun *struct {
		Job    jobView         `json:"job"`
		Report json.RawMessage `json:"report"`
	} `json:"lastRun"`
}

func housekeepingListCommand(a *commandLine) *cobra.Command {
	return a.talkToNode(&cobra.Command{
		Use:     "list",
		Short:   "List the tasks with their next and last runs",
		Example: "  jobledger housekeeping list --json",
		Args:    arguments(),
	}, func(ctx context.Context, r *remote, _ []string) error {
		data, err := query[struct{ Housekeeping []taskView }](ctx, r, `{ housekeeping { `+timetableFields+` lastRun { job { `+jobFields+` } report } } }`, nil)
		if err != nil {
			return err
		}
		return writeAll(newList(a.stdout, r.json, timetableHeader, func(t taskView) []string { return t.row(orZero(t.LastRun).Job) }), data.Housekeeping)
	})
}

func housekeepingRunCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run archive|delete|restart|recover",
		Short: "Run a task now, wait for it, and print its report",
		Long: `Run a task now, wait for it, and print its report. The exit status is 1 if it fails.
The run is a job, so it goes on if this command is interrupted.`,
		Example: "  jobledger housekeeping run archive",
		Args:    arguments("TASK"),
	}
	reason := cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		run, err := r.runNow(ctx, "runHousekeeping(task", args[0], *reason)
		if err != nil {
			return err
		}
		if err := r.awaitRun(ctx, run); err != nil {
			return fmt.Errorf("the task %s: %w", args[0], err)
		}
		var report bytes.Buffer
		if err := r.client.Download(ctx, &report, run.ID, "result"); err != nil {
			return err
		}
		return terminal.JSON(a.stdout, json.RawMessage(report.Bytes()))
	})
}

// awaitRun differs from awaitJobs in that a FAILED run ahead gives way by itself.
func (r *remote) awaitRun(ctx context.Context, run startedRun) error {
	explained, explainedAt := "", time.Now()
	return poll(ctx, func() (bool, error) {
		data, err := query[struct {
			Job   jobView
			Queue struct{ Head jobView }
		}](ctx, r, `query($id: ID!, $queue: String!) { job(id: $id) { `+jobFields+` } queue(name: $queue) { head { id state } } }`,
			apicall.Variables{"id": run.ID, "queue": run.Queue})
		job, head := data.Job, data.Queue.Head
		switch {
		case err != nil:
			return false, fmt.Errorf("lost sight of job %s, which goes on: %w", run.ID, err)
		case job.State == domain.Succeeded:
			return true, nil
		case job.State == domain.Archived || job.needsOperator():
			return false, fmt.Errorf("job %s is %s: %s", job.ID, job.State, cmp.Or(orZero(job.Error), "an operator gave it up"))
		case head.State == domain.Blacklisted:
			return false, fmt.Errorf("job %s waits behind job %s, which is BLACKLISTED. It will run once that is restarted or archived", job.ID, head.ID)
		}
		if why := fmt.Sprintf("Job %s is %s. %s", job.ID, job.State, job.remark()); why != explained && time.Since(explainedAt) > explainAfter {
			r.note("%s", why)
			explained, explainedAt = why, time.Now()
		}
		return false, nil
	})
}

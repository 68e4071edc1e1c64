package operate

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func Housekeeping(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use: "housekeeping", Short: "List the housekeeping tasks, or run one now",
		Example: "  jobledger housekeeping list\n  jobledger housekeeping run archive",
	}
	list := taskList.command(env, &cobra.Command{
		Use:     "list",
		Short:   "List the tasks with their next and last runs",
		Example: "  jobledger housekeeping list --json",
	})
	cmd.AddCommand(list, housekeepingRunCommand(env))
	return cmd
}

type taskView struct {
	timetable
	LastRun *struct {
		Job    remote.Job      `json:"job"`
		Report json.RawMessage `json:"report"`
	} `json:"lastRun"`
}

func taskFields(jobFields string) string {
	return timetableFields(jobFields) + ` lastRun { job { ` + jobFields + ` } report }`
}

var taskList = listing[taskView]{
	plural: "tasks", field: "housekeeping",
	selection:      taskFields(remote.JobFields),
	tableSelection: taskFields(remote.JobRowFields),
	header:         timetableHeader,
	row:            func(t taskView) []string { return t.row(remote.OrZero(t.LastRun).Job) },
}

func housekeepingRunCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run archive|delete|restart|checkpoint|recover",
		Short: "Run a task now, wait for it, and print its report",
		Long: `Run a task now, wait for it, and print its report. The exit status is 1 if it fails.
The run is a job, so it goes on if this command is interrupted.`,
		Example: "  jobledger housekeeping run archive",
		Args:    command.Arguments("TASK"),
	}
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		run, err := runNow(ctx, r, "runHousekeeping", "task", args[0], *reason)
		if err != nil {
			return err
		}
		if err := awaitRun(ctx, r, run); err != nil {
			return fmt.Errorf("the task %s: %w", args[0], err)
		}
		var report bytes.Buffer
		if err := r.API.Download(ctx, &report, run.ID, "result"); err != nil {
			return err
		}
		return terminal.JSON(env.Stdout, json.RawMessage(report.Bytes()))
	})
}

// awaitRun differs from 'submit --wait' in that a FAILED run ahead gives way by itself.
func awaitRun(ctx context.Context, r *remote.Client, run startedRun) error {
	explain := r.WaitExplainer()
	return remote.Poll(ctx, func() (bool, error) {
		data, err := remote.Query[struct {
			Job   remote.Job
			Queue struct{ Head remote.Job }
		}](ctx, r, `query($id: ID!, $queue: String!) { job(id: $id) { `+remote.JobFields+` } queue(name: $queue) { head { id state } } }`,
			apiclient.Variables{"id": run.ID, "queue": run.Queue})
		job, head := data.Job, data.Queue.Head
		switch {
		case err != nil:
			return false, fmt.Errorf("lost sight of job %s, which goes on: %w", run.ID, err)
		case job.State == domain.Succeeded:
			return true, nil
		case job.State == domain.Archived || job.NeedsOperator():
			return false, fmt.Errorf("job %s is %s: %s", job.ID, job.State, cmp.Or(remote.OrZero(job.Error), "an operator gave it up"))
		case head.State == domain.Blacklisted:
			return false, fmt.Errorf("job %s waits behind job %s, which is BLACKLISTED. It will run once that is restarted or archived", job.ID, head.ID)
		}
		explain(job)
		return false, nil
	})
}

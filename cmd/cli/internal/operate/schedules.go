package operate

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/remote"
	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient"
)

func timetableFields(jobFields string) string {
	return `name cron zone type queue nextAt skipped blockedBy { ` + jobFields + ` }`
}

// timetable is what a schedule and a housekeeping task have in common.
type timetable struct {
	Name      string      `json:"name"`
	Cron      *string     `json:"cron"`
	Zone      string      `json:"zone"`
	Type      string      `json:"type"`
	Queue     string      `json:"queue"`
	NextAt    *time.Time  `json:"nextAt"`
	Skipped   int64       `json:"skipped"`
	BlockedBy *remote.Job `json:"blockedBy"`
}

var timetableHeader = []string{"NAME", "CRON", "ZONE", "NEXT", "LAST", "STATE", "SKIPPED", "REMARK"}

func (t timetable) row(last remote.Job) []string {
	remark := last.Remark()
	if head := t.BlockedBy; head != nil {
		remark = fmt.Sprintf("blocked by job %s, which is %s", head.ID, head.State)
	}
	return []string{
		t.Name, cmp.Or(remote.OrZero(t.Cron), "off"), t.Zone, terminal.Time(remote.OrZero(t.NextAt)),
		terminal.Time(last.CreatedAt), string(last.State), terminal.Count(t.Skipped), remark,
	}
}

type scheduleView struct {
	timetable
	LastRun *remote.Job `json:"lastRun"`
}

func scheduleFields(jobFields string) string {
	return timetableFields(jobFields) + ` lastRun { ` + jobFields + ` }`
}

var scheduleList = listing[scheduleView]{
	plural: "schedules", field: "schedules",
	selection:      scheduleFields(remote.JobFields),
	tableSelection: scheduleFields(remote.JobRowFields),
	header:         timetableHeader,
	row:            func(s scheduleView) []string { return s.row(remote.OrZero(s.LastRun)) },
}

func Schedules(env *command.Env) *cobra.Command {
	cmd := scheduleList.command(env, &cobra.Command{
		Use:   "schedules",
		Short: "List schedules with their next and last runs, or run one now",
		Example: `  jobledger schedules
  jobledger schedules run weekly`,
	})
	cmd.AddCommand(schedulesRunCommand(env))
	return cmd
}

func schedulesRunCommand(env *command.Env) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run NAME",
		Short:   "Make a run of a schedule now, and print its job's id",
		Example: "  jobledger schedules run weekly",
		Args:    command.Arguments("NAME"),
	}
	reason := command.ReasonFlag(cmd)
	return remote.Command(env, cmd, func(ctx context.Context, r *remote.Client, args []string) error {
		run, err := runNow(ctx, r, "runSchedule", "name", args[0], *reason)
		if err != nil {
			return err
		}
		r.CatchUp(ctx)
		return r.Print(run, terminal.Line(run.ID))
	})
}

type startedRun struct {
	ID    string `json:"id"`
	Queue string `json:"queue"`
}

// runNow starts a run by a mutation, whose argument takes the name.
func runNow(ctx context.Context, r *remote.Client, mutation, argument, name, reason string) (startedRun, error) {
	data, err := remote.Mutate[struct {
		Run struct {
			Jobs     [1]startedRun
			Position string
		}
	}](ctx, r, `mutation($name: String!, $reason: String) { run: `+mutation+`(`+argument+`: $name, reason: $reason) { jobs { id queue } position } }`,
		apiclient.Variables{"name": name, "reason": remote.OrNull(reason)})
	r.Position = data.Run.Position
	return data.Run.Jobs[0], err
}

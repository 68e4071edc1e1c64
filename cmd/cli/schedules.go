package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/infra/apiclient/apicall"
)

const timetableFields = `name cron zone type queue nextAt skipped blockedBy { ` + jobFields + ` }`

// timetable is what a schedule and a housekeeping task have in common.
type timetable struct {
	Name      string     `json:"name"`
	Cron      *string    `json:"cron"`
	Zone      string     `json:"zone"`
	Type      string     `json:"type"`
	Queue     string     `json:"queue"`
	NextAt    *time.Time `json:"nextAt"`
	Skipped   int64      `json:"skipped"`
	BlockedBy *jobView   `json:"blockedBy"`
}

var timetableHeader = []string{"NAME", "CRON", "ZONE", "NEXT", "LAST", "STATE", "SKIPPED", "REMARK"}

func (t timetable) row(last jobView) []string {
	remark := last.remark()
	if head := t.BlockedBy; head != nil {
		remark = fmt.Sprintf("blocked by job %s, which is %s", head.ID, head.State)
	}
	return []string{
		t.Name, cmp.Or(orZero(t.Cron), "off"), t.Zone, terminal.Time(orZero(t.NextAt)),
		terminal.Time(last.CreatedAt), string(last.State), terminal.Count(t.Skipped), remark,
	}
}

type scheduleView struct {
	timetable
	LastRun *jobView `json:"lastRun"`
}

func schedulesCommand(a *commandLine) *cobra.Command {
	cmd := a.talkToNode(&cobra.Command{
		Use:   "schedules",
		Short: "List schedules with their next and last runs, or run one now",
		Example: `  jobledger schedules
  jobledger schedules run weekly`,
		Args: arguments(),
	}, func(ctx context.Context, r *remote, _ []string) error {
		data, err := query[struct{ Schedules []scheduleView }](ctx, r, `{ schedules { `+timetableFields+` lastRun { `+jobFields+` } } }`, nil)
		if err != nil {
			return err
		}
		a.noteLength("schedules", len(data.Schedules), false)
		return writeAll(newList(a.stdout, r.json, timetableHeader, func(s scheduleView) []string { return s.row(orZero(s.LastRun)) }), data.Schedules)
	})
	cmd.AddCommand(schedulesRunCommand(a))
	return cmd
}

func schedulesRunCommand(a *commandLine) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run NAME",
		Short:   "Make a run of a schedule now, and print its job's id",
		Example: "  jobledger schedules run weekly",
		Args:    arguments("NAME"),
	}
	reason := cmd.Flags().String("reason", "", "why, in a `TEXT` that stays in the history")
	return a.talkToNode(cmd, func(ctx context.Context, r *remote, args []string) error {
		run, err := r.runNow(ctx, "runSchedule(name", args[0], *reason)
		if err != nil {
			return err
		}
		if r.catchUp(ctx); r.json {
			return terminal.JSON(a.stdout, run)
		}
		_, err = fmt.Fprintln(a.stdout, terminal.Line(run.ID))
		return err
	})
}

type startedRun struct {
	ID    string `json:"id"`
	Queue string `json:"queue"`
}

// runNow takes the mutation up to the name of its first argument.
func (r *remote) runNow(ctx context.Context, mutation, name, reason string) (startedRun, error) {
	data, err := mutate[struct {
		Run struct {
			Jobs     [1]startedRun
			Position string
		}
	}](ctx, r, `mutation($name: String!, $reason: String) { run: `+mutation+`: $name, reason: $reason) { jobs { id queue } position } }`,
		apicall.Variables{"name": name, "reason": orNull(reason)})
	r.position = data.Run.Position
	return data.Run.Jobs[0], err
}

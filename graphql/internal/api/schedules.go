package api

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

// schedule is a user's schedule or, under a name of its own, a housekeeping task.
type schedule struct {
	Name, Cron, Zone, Type, Queue string
	NextAt                        time.Time
	Skipped                       int64
	BlockedBy                     job
	jobs                          []job
}

type housekeepingTask schedule

type housekeepingRun struct{ Job job }

type runsArgs struct{ First int }

func (s *system) addSchedules(r *exec.Registry) {
	exec.Root(r, "Query.schedules", auth.Read, func(ctx context.Context, _ exec.None) ([]schedule, error) { return s.schedules(ctx, false) })
	exec.Root(r, "Mutation.runSchedule", auth.Repair, timed(s.runSchedule))
	exec.Object[schedule](r, "Schedule")
	exec.Get(r, "Schedule.lastRun", schedule.lastRun)
	exec.Field(r, "Schedule.runs", func(_ context.Context, of schedule, args runsArgs) ([]job, error) { return of.runs(args), nil }).Costs(1)

	exec.Root(r, "Query.housekeeping", auth.Read, s.housekeeping)
	exec.Root(r, "Mutation.runHousekeeping", auth.Repair, timed(s.runHousekeeping))
	exec.Object[housekeepingTask](r, "HousekeepingTask")
	exec.Get(r, "HousekeepingTask.lastRun", func(t housekeepingTask) *housekeepingRun {
		if len(t.jobs) == 0 {
			return nil
		}
		return &housekeepingRun{t.jobs[0]}
	})
	exec.Field(r, "HousekeepingTask.runs", taskRuns).Costs(1)
	exec.Object[*housekeepingRun](r, "HousekeepingRun")
	exec.Batch(r, "HousekeepingRun.report", s.housekeepingReports)
}

func (s schedule) lastRun() job {
	if len(s.jobs) == 0 {
		return nil
	}
	return s.jobs[0]
}

func (s schedule) runs(args runsArgs) []job { return s.jobs[:min(args.First, len(s.jobs))] }

func taskRuns(_ context.Context, t housekeepingTask, args runsArgs) (runs []*housekeepingRun, _ error) {
	for _, j := range schedule(t).runs(args) {
		runs = append(runs, &housekeepingRun{j})
	}
	return runs, nil
}

// schedules lists the users' schedules or the tasks', as far as the caller sees them.
func (s *system) schedules(ctx context.Context, tasks bool) (visible []schedule, _ error) {
	if s.Scheduler == nil {
		return nil, nil
	}
	s.settle(ctx)
	all, err := s.Scheduler.List(ctx)
	caller := auth.PrincipalOf(ctx)
	for _, status := range all {
		if intake.IsReserved(status.Name) == tasks && caller.Sees(status.Type) {
			visible = append(visible, scheduleFor(caller, status))
		}
	}
	return visible, err
}

func scheduleFor(caller auth.Principal, status schedules.Status) schedule {
	hidden := func(j job) bool { return !caller.Sees(j.Type) }
	if status.BlockedBy != nil && hidden(status.BlockedBy) {
		status.BlockedBy = nil
	}
	return schedule{
		Name: strings.TrimPrefix(status.Name, intake.ReservedPrefix), Cron: status.Cron, Zone: status.Zone, Type: status.Type, Queue: status.Queue,
		NextAt: status.Next, Skipped: status.Skipped, BlockedBy: status.BlockedBy, jobs: slices.DeleteFunc(status.Runs, hidden),
	}
}

func (s *system) housekeeping(ctx context.Context, _ exec.None) (tasks []housekeepingTask, err error) {
	all, err := s.schedules(ctx, true)
	for _, task := range all {
		tasks = append(tasks, housekeepingTask(task))
	}
	return tasks, err
}

func (s *system) housekeepingReports(ctx context.Context, runs []*housekeepingRun, _ exec.None) ([]jsontext.Value, error) {
	jobs := make([]job, len(runs))
	for i, run := range runs {
		jobs[i] = run.Job
	}
	texts, err := s.results(ctx, jobs, exec.None{})
	reports := make([]jsontext.Value, len(runs))
	for i, text := range texts {
		if text != nil && jsontext.Value(*text).IsValid() {
			reports[i] = jsontext.Value(*text)
		}
	}
	return reports, err
}

func (s *system) runSchedule(ctx context.Context, args struct{ Name, Reason string }) (intake.Receipt, error) {
	return s.runNow(ctx, false, args.Name, args.Reason)
}

func (s *system) runHousekeeping(ctx context.Context, args struct{ Task, Reason string }) (intake.Receipt, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("run housekeeping"); err != nil {
		return intake.Receipt{}, err
	}
	return s.runNow(ctx, true, args.Task, args.Reason)
}

func (s *system) runNow(ctx context.Context, task bool, name, reason string) (intake.Receipt, error) {
	what, prefix := "schedule", ""
	if task {
		what, prefix = "housekeeping task", intake.ReservedPrefix
	}
	known, err := s.schedules(ctx, task)
	if err != nil {
		return intake.Receipt{}, err
	}
	var names []string
	for _, one := range known {
		names = append(names, one.Name)
	}
	if !slices.Contains(names, name) {
		return intake.Receipt{}, exec.Errorf(exec.NotFound, "there is no %s %.100q. There are: %s", what, name, cmp.Or(strings.Join(names, ", "), "none"))
	}
	return s.Scheduler.RunNow(ctx, prefix+name, requestOf(ctx, reason))
}

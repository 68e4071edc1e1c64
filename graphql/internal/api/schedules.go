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

func (s *system) addSchedules(r *exec.Registry) {
	exec.Root(r, "Query.schedules", auth.Read, func(ctx context.Context, _ exec.None) ([]schedule, error) { return s.schedules(ctx, false) })
	exec.Root(r, "Mutation.runSchedule", auth.Repair, timed(s.runSchedule))
	exec.Root(r, "Query.housekeeping", auth.Read, func(ctx context.Context, _ exec.None) ([]schedule, error) { return s.schedules(ctx, true) })
	exec.Root(r, "Mutation.runHousekeeping", auth.Repair, timed(s.runHousekeeping))
	for _, name := range []string{"Schedule", "HousekeepingTask"} {
		exec.Object[schedule](r, name)
		exec.Get(r, name+".lastRun", schedule.lastRun)
		exec.Field(r, name+".runs", func(_ context.Context, of schedule, args struct{ First int }) ([]job, error) {
			return of.jobs[:min(args.First, len(of.jobs))], nil
		}).Costs(1)
	}
	exec.Object[job](r, "HousekeepingRun")
	exec.Get(r, "HousekeepingRun.job", func(j job) job { return j })
	exec.Batch(r, "HousekeepingRun.report", s.housekeepingReports)
}

func (s schedule) lastRun() job {
	if len(s.jobs) == 0 {
		return nil
	}
	return s.jobs[0]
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

func (s *system) housekeepingReports(ctx context.Context, runs []job, _ exec.None) ([]jsontext.Value, error) {
	texts, err := optionalTexts("result", s.Reads.Results)(ctx, runs, exec.None{})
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

package app

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/engine/schedules/ticks"
	"github.com/jobledger/jobledger/processors"
)

const (
	// Off is the cron expression of a task that runs only by hand.
	Off = "off"

	taskTimeout = 7 * 24 * time.Hour
)

// A task is a piece of housekeeping. Its runs are jobs of the type jobledger.NAME, tried once.
type task struct {
	name string
	cron string // unless TaskCrons has another; empty or Off means only by hand
	// lane names a queue that it shares with the tasks that it must not overlap. It is the name by default.
	lane string
	// processor leaves its report as a JSON result.
	processor processors.Processor
}

// addTask has to come before openScheduler.
func (s *System) addTask(t task) error {
	schedule := ticks.Schedule{
		Name: intake.ReservedPrefix + t.name, Type: intake.ReservedPrefix + t.name, Queue: intake.ReservedPrefix + cmp.Or(t.lane, t.name),
		Cron: cmp.Or(s.opts.TaskCrons[t.name], t.cron), Zone: s.opts.TaskZone,
	}
	if schedule.Cron == Off {
		schedule.Cron = ""
	}
	s.tasks = append(s.tasks, schedule)
	return s.Catalog.put(processors.Type{Name: schedule.Type, Processor: t.processor, Attempts: 1, Timeout: taskTimeout})
}

func (s *System) addRestartTask(context.Context) error {
	return s.addTask(task{name: "restart", processor: processors.Func(s.restartFailed)})
}

func (s *System) openScheduler(ctx context.Context) error {
	cursors, err := ticks.Open(ctx, s.DB.Pool())
	if err != nil {
		return err
	}
	s.Scheduler, err = schedules.New(schedules.Options{
		Schedules: slices.Concat(s.opts.Schedules, s.tasks), Dependencies: s.Dependencies, Cursors: cursors, Jobs: s.Reads, Logger: s.Logger,
	})
	return err
}

func (s *System) restartFailed(ctx context.Context, job *processors.Job) error {
	rule := s.opts.AutomaticRestart
	rule.Max = cmp.Or(rule.Max, 3)
	report, err := s.Intake.RestartByRule(ctx, domain.Request{Actor: "housekeeping", Reason: "run " + job.ID.String() + " of the task restart"}, rule)
	if err != nil {
		return err
	}
	return job.SetJSONResult(report)
}

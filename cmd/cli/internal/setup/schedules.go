package setup

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/processors"
)

func addSchedules(in *Installation, opts *app.Options) error {
	for _, name := range slices.Sorted(maps.Keys(in.Config.Schedules)) {
		opts.Schedules = append(opts.Schedules, scheduleOf(name, in.Config.Schedules[name]))
	}
	tasks := in.Config.Housekeeping
	opts.TaskZone = string(tasks.Zone)
	for name, task := range map[string]config.Task{"archive": tasks.Archive, "delete": tasks.Delete, "recover": tasks.Recover} {
		if task.Cron != "" {
			opts.TaskCrons[name] = string(task.Cron)
		}
	}
	if restart := tasks.Restart; restart != nil {
		opts.TaskCrons["restart"] = string(restart.Cron)
		opts.AutomaticRestart = intake.RestartRule{Max: restart.MaxRestart, Blacklisted: restart.RestartBlacklisted}
	}
	return nil
}

func scheduleOf(name string, s config.Schedule) schedules.Schedule {
	schedule := schedules.Schedule{
		Name: name, Cron: s.Cron, Zone: string(s.Zone), Type: s.Type, Payload: []byte(s.Payload), ContentType: s.ContentType, Queue: s.Queue,
		Priority: s.Priority,
	}
	switch {
	case s.ContentType != "" || s.Payload == "":
	case json.Valid(schedule.Payload):
		schedule.ContentType = "application/json"
	default:
		schedule.ContentType = "text/plain; charset=utf-8"
	}
	return schedule
}

// checkSchedules finds, without a database, what would keep a node from starting.
func checkSchedules(cfg *config.Config, types []processors.Type) error {
	for _, name := range slices.Sorted(maps.Keys(cfg.Schedules)) {
		if err := app.CheckSchedule(scheduleOf(name, cfg.Schedules[name]), types); err != nil {
			return cfg.Schedules[name].Place.Errorf("schedules.%s: %w", name, err)
		}
	}
	return nil
}

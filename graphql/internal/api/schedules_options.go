package api

import "github.com/jobledger/jobledger/engine/schedules"

// ScheduleOptions is part of Options.
type ScheduleOptions struct {
	Scheduler *schedules.Scheduler // without one there are no schedules and no housekeeping
}

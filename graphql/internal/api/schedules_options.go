package api

// ScheduleOptions is part of Options.
type ScheduleOptions struct{}

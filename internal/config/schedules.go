package config

// ScheduleKeys is part of Config.
type ScheduleKeys struct{}

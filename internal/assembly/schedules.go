package assembly

// ScheduleOptions is part of Options.
type ScheduleOptions struct{}

// ScheduleParts is part of System.
type ScheduleParts struct{}

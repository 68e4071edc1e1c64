package config

import (
	"strings"

	"github.com/jobledger/jobledger/engine/schedules/cron"
)

// Housekeeping is the cold storage and the times of the tasks.
type Housekeeping struct {
	Place   Place
	Storage string `key:"storage"`
	Zone    Zone   `key:"zone"`

	Archive Task `key:"archive"`
	Delete  Task `key:"delete"`
	Recover Task `key:"recover"`
	// Restart is nil unless the file asks for automatic restarts.
	Restart *RestartTask `key:"restart"`
}

// Task is when a housekeeping task runs. Empty means at its default times.
type Task struct {
	Cron TaskCron `key:"cron"`
}

// RestartTask is the rule for automatic restarts.
type RestartTask struct {
	Cron               TaskCron `key:"cron" default:"*/15 * * * *"`
	MaxRestart         int      `key:"max_restart" default:"3" min:"1" max:"1000000"`
	RestartBlacklisted bool     `key:"restart_blacklisted"`
}

// TaskCron is a cron expression, or "off".
type TaskCron string

// UnmarshalText checks the expression.
func (c *TaskCron) UnmarshalText(text []byte) error {
	if strings.EqualFold(strings.TrimSpace(string(text)), "off") {
		*c = "off"
		return nil
	}
	*c = TaskCron(text)
	_, err := cron.Parse(string(text), "")
	return err
}

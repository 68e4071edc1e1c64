package schedules

import (
	"cmp"
	"context"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/processors"
)

const (
	// Off is the cron expression of a task that runs only by hand.
	Off = "off"

	taskTimeout = 7 * 24 * time.Hour
)

// Task is a piece of housekeeping. Its runs are jobs of the type jobledger.NAME, tried once.
type Task struct {
	Name string
	Cron string // empty or Off means only by hand
	// Queue is shared with the tasks that it must not overlap. It is the name by default.
	Queue string
	// Processor leaves its report as a JSON result.
	Processor processors.Processor
	// Prepare, if it is set, is called before a run that was asked for by hand is submitted.
	Prepare func(context.Context, domain.Request) error
}

// Type returns the job type of the task's runs.
func (t Task) Type() processors.Type {
	return processors.Type{Name: intake.ReservedPrefix + t.Name, Processor: t.Processor, Attempts: 1, Timeout: taskTimeout}
}

// Schedule returns when the task runs. A cron expression that is not empty replaces its own.
func (t Task) Schedule(cron, zone string) Schedule {
	cron = cmp.Or(cron, t.Cron)
	if cron == Off {
		cron = ""
	}
	name := t.Type().Name
	return Schedule{Name: name, Type: name, Queue: intake.ReservedPrefix + cmp.Or(t.Queue, t.Name), Cron: cron, Zone: zone, Prepare: t.Prepare}
}

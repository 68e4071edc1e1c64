package app

import (
	"cmp"
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/processors"
)

// CheckpointTask is the housekeeping task that publishes a checkpoint.
const CheckpointTask = "checkpoint"

// tasks lists the housekeeping.
func (s *System) tasks(work *retention.Tasks, sealer *audit.Sealer) []schedules.Task {
	const shared = "retention" // keeps three tasks from overlapping
	archiveAt, deleteAt := retention.Crons(s.opts.Types, s.opts.ColdStore != nil)
	recordRestore := func(ctx context.Context, r domain.Request) error { return s.guard.Recover(ctx, work, r) }
	tasks := []schedules.Task{
		{Name: "archive", Cron: archiveAt, Queue: shared, Processor: retention.Processor(s.Leases, work.Archive)},
		{Name: "delete", Cron: deleteAt, Queue: shared, Processor: retention.Processor(s.Leases, work.Delete)},
		{Name: "recover", Cron: "0 4 * * *", Queue: shared, Processor: retention.Processor(s.Leases, work.Recover), Prepare: recordRestore},
		{Name: "restart", Processor: processors.Func(s.restartFailed)},
	}
	if s.opts.Checkpoints != nil {
		tasks = append(tasks, schedules.Task{Name: CheckpointTask, Cron: "15 0 * * *", Processor: publishCheckpoint(sealer, s.opts.Checkpoints)})
	}
	return tasks
}

// restartFailed takes the intake from the system when it runs, since the intake is made from the job types, this one included.
func (s *System) restartFailed(ctx context.Context, job *processors.Job) error {
	rule := s.opts.AutomaticRestart
	rule.Max = cmp.Or(rule.Max, 3)
	report, err := s.Intake.RestartByRule(ctx, domain.Request{Actor: "housekeeping", Reason: "run " + job.ID.String() + " of the task restart"}, rule)
	if err != nil {
		return err
	}
	return job.SetJSONResult(report)
}

func publishCheckpoint(sealer *audit.Sealer, to audit.Publisher) processors.Func {
	return func(ctx context.Context, job *processors.Job) error {
		publication, err := sealer.Publish(ctx, to)
		if err != nil {
			return err
		}
		return job.SetJSONResult(publication)
	}
}

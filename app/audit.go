package app

import (
	"context"

	"github.com/jobledger/jobledger/engine"
	"github.com/jobledger/jobledger/engine/audit"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/processors"
)

// CheckpointTask is the housekeeping task that publishes a checkpoint.
const CheckpointTask = "checkpoint"

func (s *System) auditSource() audit.Source {
	return audit.Source{Pool: s.DB.Pool(), Ledger: s.Identity, History: s.History}
}

func (s *System) openSealer(ctx context.Context) (err error) {
	if s.Sealer, err = audit.NewSealer(s.auditSource(), s.opts.AuditKey, s.Logger); err != nil {
		return err
	}
	if err := audit.Migrate(ctx, s.DB.Pool()); err != nil {
		return err
	}
	s.PurgeLimits = append(s.PurgeLimits, housekeeping.Cursor{Name: "the sealer", Position: s.Sealer.PurgeLimit})
	s.HighWaterMarks = append(s.HighWaterMarks, housekeeping.Cursor{Name: "the sealer", Position: s.Sealer.Reached})
	if s.opts.Checkpoints == nil {
		return nil
	}
	return s.addTask(task{name: CheckpointTask, cron: "15 0 * * *", processor: processors.Func(s.publishCheckpoint)})
}

func (s *System) publishCheckpoint(ctx context.Context, job *processors.Job) error {
	publication, err := s.Sealer.Publish(ctx, s.opts.Checkpoints)
	if err != nil {
		return err
	}
	return job.SetJSONResult(publication)
}

func (s *System) addSealing(node *engine.Options) error {
	if !s.Sealer.HasKey() {
		return nil
	}
	node.Duties = append(node.Duties, engine.Duty{Name: "seal", Run: func(ctx context.Context, term engine.Term) error {
		if err := s.Sealer.Report(ctx, term.Node); err != nil {
			return err
		}
		return s.Sealer.Run(ctx)
	}})
	return s.Sealer.MakeKey()
}

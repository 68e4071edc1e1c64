package app

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
	"github.com/jobledger/jobledger/engine/schedules"
	"github.com/jobledger/jobledger/processors"
)

// RetentionOptions returns what the tasks archive, delete and recover work on.
func (s *System) RetentionOptions() retention.Options {
	relays := bridge.Checkpoints{Pool: s.DB.Pool()}
	return retention.Options{
		Identity: s.Identity, History: s.History, Blobs: s.Blobs, SideTables: s.DB.SideTables(), Reads: s.Reads, Leases: s.Leases,
		Types: slices.Clone(s.opts.Types), Rebuild: s.Projections.Rebuild,
		Sign: s.Sealer.SignPurge, MoveSeals: s.Sealer.MoveSeals, FindMovedSeals: s.Sealer.FindMovedSeals,
		Limits: []housekeeping.Cursor{
			{Name: "the sealer", Position: s.Sealer.PurgeLimit},
			{Name: "the slowest relay to a broker", Position: relays.Lowest},
			{Name: "the acknowledging of IDocs", Position: s.acknowledgedThrough},
		},
		HighWaterMarks: []housekeeping.Cursor{
			{Name: "the sealer", Position: s.Sealer.Reached},
			{Name: "a relay to a broker", Position: relays.Highest},
		},
	}
}

// CheckRetention says why the task archive would fail once a job of this type is past its retention.
// Open does not refuse that, since jobs run all the same and none is deleted.
func CheckRetention(t processors.Type, opts Options) error {
	if t.Retention == 0 || t.Forget || opts.ColdStore != nil || opts.TaskCrons["archive"] == schedules.Off {
		return nil
	}
	return fmt.Errorf("the job type %q has a retention, and there is no cold storage for its jobs, so the task archive will fail and they will stay. "+
		"Set housekeeping.storage (in Go, ColdStorage), or archive: false (Forget) to delete them without a copy", t.Name)
}

// acknowledgedThrough holds retention back only while a job type acknowledges.
func (s *System) acknowledgedThrough(ctx context.Context) (domain.Position, error) {
	if s.aleaud == nil {
		return math.MaxInt64, nil
	}
	return s.aleaud.Position(ctx)
}

package app

import (
	"context"
	"math"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/channels/bridge"
	"github.com/jobledger/jobledger/engine/retention"
	"github.com/jobledger/jobledger/engine/retention/housekeeping"
)

// RetentionOptions returns what the tasks archive, delete and recover work on.
func (s *System) RetentionOptions() retention.Options {
	relays := bridge.Checkpoints{Pool: s.DB.Pool()}
	return retention.Options{
		Identity: s.Identity, History: s.History, Blobs: s.Blobs, SideTables: s.DB.SideTables(), Reads: s.Reads, Leases: s.Leases,
		Types: slices.Clone(s.opts.Types), Rebuild: s.Projections.Rebuild, Sign: s.Sealer.SignPurge,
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

// acknowledgedThrough holds retention back only while a job type acknowledges.
func (s *System) acknowledgedThrough(ctx context.Context) (domain.Position, error) {
	if s.aleaud == nil {
		return math.MaxInt64, nil
	}
	return s.aleaud.Position(ctx)
}

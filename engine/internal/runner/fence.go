package runner

import (
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/engine/internal/plan"
	"github.com/jobledger/jobledger/internal/attempt"
	"github.com/jobledger/jobledger/internal/retry"
)

// Fence settles the attempts of dead runs. One whose transaction was committed has
// succeeded; any other is interrupted, and can no longer commit.
func (r *Runner) Fence(orphans []*plan.Attempt) {
	if len(orphans) == 0 {
		return
	}
	markers := make([]attempt.Marker, len(orphans))
	var runs []string
	for i, a := range orphans {
		markers[i] = (&task{Attempt: a}).marker()
		if !slices.Contains(runs, a.Job.Run) {
			runs = append(runs, a.Job.Run)
		}
	}
	r.work.Go(func() {
		committed, err := retry.Forever(r.alive, r.Logger, "settle a dead node's jobs", func() ([]*attempt.Marker, error) {
			for _, run := range runs {
				// A frozen node's locks only delay things, so a refusal here must not stop the takeover.
				if err := r.Effects.Evict(r.alive, run); err != nil && r.alive.Err() == nil {
					r.Logger.Warn("cannot end a dead node's transactions", "error", err)
				}
			}
			return r.Effects.Fence(r.alive, markers)
		})
		if err != nil {
			return // this run is over too, and the next owner fences them
		}
		for i, a := range orphans {
			ending := domain.Ending{Interruption: domain.NodeDied}
			if committed[i] != nil {
				ending = committed[i].Ending()
			}
			r.Ended(a, ending)
		}
	})
}

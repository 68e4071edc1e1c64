package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
)

// AddLosses adds what the ledger has lost to a report. Seals cannot show that, since they may
// have been lost with it. A loss fails the verification until it has been recorded.
func (r *Report) AddLosses(ctx context.Context, h *history.History) error {
	pending, err := h.Unrecorded(ctx)
	if err != nil {
		return err
	}
	if pending != nil {
		r.DifferenceCount++
		r.Differences = append([]Difference{{Position: pending.LostAfter + 1, What: pending.Err().Error()}}, r.Differences...)
	}
	for commit, err := range ledger.Stream(ctx, h.Log, domain.RestoreStream, 0) {
		if err != nil && r.DifferenceCount > 0 {
			return nil // the damage that has been found is the better answer
		}
		if err != nil {
			return err
		}
		for _, e := range commit.Events {
			if restored, ok := e.Fact.(*domain.LedgerRestored); ok {
				r.Unproved = append(r.Unproved, describeLoss(restored, e.Actor, commit.At))
			}
		}
	}
	return nil
}

func describeLoss(restored *domain.LedgerRestored, actor string, recorded time.Time) string {
	since := "an unknown time"
	if !restored.LostSince.IsZero() {
		since = restored.LostSince.UTC().Format(time.RFC3339)
	}
	return fmt.Sprintf("What was acknowledged from %s until %s, when %s recorded a loss: the ledger had gone backwards, and %s.",
		since, recorded.UTC().Format(time.RFC3339), actor, restored.Evidence)
}

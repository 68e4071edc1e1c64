package ledger

import (
	"context"

	"github.com/jobledger/jobledger/domain"
)

// HoldView is the legal holds as of the last commit that it has folded.
type HoldView struct {
	domain.Holds
	Through domain.Position
}

// Refresh folds the holds that have come since. The zero view starts from the beginning.
func (v *HoldView) Refresh(ctx context.Context, log Log) error {
	if v.Holds == nil {
		v.Holds = domain.Holds{}
	}
	for commit, err := range Stream(ctx, log, domain.HoldStream, v.Through) {
		if err != nil {
			return err
		}
		v.Evolve(commit)
		v.Through = commit.Position
	}
	return nil
}

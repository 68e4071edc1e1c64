package query

import (
	"context"
	"maps"

	"github.com/jobledger/jobledger/domain"
)

// Holds gives the legal holds in force, from the log itself.
func (r *Reads) Holds(ctx context.Context) (domain.Holds, error) {
	select {
	case r.holdsTurn <- struct{}{}:
		defer func() { <-r.holdsTurn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if err := r.holds.Refresh(ctx, r.log); err != nil {
		return nil, err
	}
	return maps.Clone(r.holds.Holds), nil
}

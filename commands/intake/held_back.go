package intake

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/internal/auth"
)

// HeldBack is a job type that its changed queue rule holds back, or that could not be checked in time.
type HeldBack struct {
	Type     string
	Checked  bool
	JobCount int
	Jobs     []Misplaced // the oldest
}

// HeldBackTypes surveys the types that the caller sees.
func (g *RuleGuard) HeldBackTypes(ctx context.Context, types Types) (held []HeldBack, _ error) {
	const timeout, maxListed = 3 * time.Second, 100
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	for _, name := range types.Names() {
		t, known := types.Type(name)
		if !known || !auth.PrincipalOf(ctx).Sees(name) {
			continue
		}
		jobs, err := g.Survey(limited, t)
		if err != nil && limited.Err() == nil {
			return nil, err
		}
		if err != nil || len(jobs) > 0 {
			held = append(held, HeldBack{Type: name, Checked: err == nil, JobCount: len(jobs), Jobs: jobs[:min(len(jobs), maxListed)]})
		}
	}
	return held, nil
}

package intake

import (
	"context"

	"github.com/jobledger/jobledger/processors"
)

// HasQueueRule reports whether a type works out queues from its payloads.
func HasQueueRule(t processors.Type) bool {
	_, splits := t.Processor.(processors.Splitter)
	return splits || t.Queue != nil
}

// Survey returns the jobs that hold a type back, oldest first, whether or not anything has been submitted.
// Unlike Admit it announces no rule, and no submission waits for it. If ctx ends, the next call goes on from there.
func (g *RuleGuard) Survey(ctx context.Context, t processors.Type) ([]Misplaced, error) {
	if !HasQueueRule(t) {
		return nil, nil
	}
	guard := g.guardOf(t.Name)
	select {
	case guard.surveyTurn <- struct{}{}:
		defer func() { <-guard.surveyTurn }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if guard.survey.interrupted() { // that run is about the jobs of an earlier time, so another follows
		if err := guard.survey.run(ctx, g.Reads, t, 0); err != nil {
			return nil, err
		}
	}
	if err := guard.survey.run(ctx, g.Reads, t, 0); err != nil {
		return nil, err
	}
	return guard.survey.misplaced, nil
}

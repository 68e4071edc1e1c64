package api

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

type period = query.Period

type timing struct {
	Count                                                       int64
	MeanSeconds, P50Seconds, P95Seconds, P99Seconds, MaxSeconds float64
}

func (s *system) addActivity(r *exec.Registry) {
	exec.Root(r, "Query.activity", auth.Read, s.activity).Costs(20_000)
	exec.Object[period](r, "ActivityPeriod")
	exec.Get(r, "ActivityPeriod.waiting", func(p period) *timing { return timingOf(&p.Wait) })
	exec.Get(r, "ActivityPeriod.duration", func(p period) *timing { return timingOf(&p.Run) })
	exec.Object[*timing](r, "Timing")

	exec.Root(r, "Query.operatorActions", auth.Read, s.operatorActions)
}

func timingOf(h *query.Histogram) *timing {
	count := h.Count()
	if count == 0 {
		return nil
	}
	return &timing{count, h.Sum / float64(count) / 1e6, h.Quantile(0.5), h.Quantile(0.95), h.Quantile(0.99), float64(h.Max) / 1e6}
}

func (s *system) activity(ctx context.Context, args struct {
	From, To    time.Time
	StepSeconds int
	Type        string
},
) ([]period, error) {
	s.settle(ctx)
	if err := s.checkTypes(ctx, args.Type); err != nil {
		return nil, err
	}
	return s.visible(ctx).Activity(ctx, query.Timeline{From: args.From, To: args.To, StepSeconds: int64(args.StepSeconds)}, args.Type)
}

func (s *system) operatorActions(ctx context.Context, args struct {
	query.ActionFilter
	pageArgs
},
) (connection[event], error) {
	s.settleTokens(ctx)
	s.settle(ctx)
	return paged(ctx, args.pageArgs, newestFirst, func(ctx context.Context, paging query.Paging) (query.Page[event], error) {
		return s.visible(ctx).Actions(ctx, args.ActionFilter, paging)
	}, nil)
}

// settleTokens gives the ledger a moment to take in what 'token' has just done. The leader would see to that within a second.
func (s *system) settleTokens(ctx context.Context) {
	if s.Tokens != nil {
		ctx, cancel := context.WithTimeout(ctx, settleTime)
		defer cancel()
		_ = s.Tokens.Record(ctx)
	}
}

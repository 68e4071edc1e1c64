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

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.activity", auth.Read, s.activity).Costs(20_000)
	exec.Object[period](r, "ActivityPeriod")
	exec.Get(r, "ActivityPeriod.waiting", func(p period) *timing { return timingOf(&p.Wait) })
	exec.Get(r, "ActivityPeriod.duration", func(p period) *timing { return timingOf(&p.Run) })
	exec.Object[*timing](r, "Timing")

	exec.Root(r, "Query.operatorActions", auth.Read, s.operatorActions)
})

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
	caller := auth.PrincipalOf(ctx)
	timeline := query.Timeline{From: args.From, To: args.To, StepSeconds: int64(args.StepSeconds), Types: caller.Types}
	if args.Type != "" {
		if timeline.Types = []string{args.Type}; !caller.Sees(args.Type) {
			timeline.Types = []string{""} // which no job has
		}
	}
	s.settle(ctx)
	return s.Reads.Activity(ctx, timeline)
}

func (s *system) operatorActions(ctx context.Context, args struct {
	query.ActionFilter
	pageArgs
},
) (connection[event], error) {
	if err := checkEventTypes(args.EventTypes); err != nil {
		return connection[event]{}, err
	}
	s.settle(ctx)
	caller := auth.PrincipalOf(ctx)
	page, err := sift(args.paging(), func(paging query.Paging) (query.Page[event], error) {
		actions, err := s.Reads.Actions(ctx, args.ActionFilter, paging)
		visible := query.Page[event]{More: actions.More, End: actions.End}
		for _, a := range actions.Items {
			a.Queue = queueOf(&a.Event)
			if seesEvent(caller, &a.Event, a.Origin) {
				visible.Items = append(visible.Items, a.Event)
			}
		}
		return visible, err
	}, keeping(func(event) bool { return true }), func(e event) string { return e.Mark.String() })
	return connect(page, args.pageArgs, nil), err
}

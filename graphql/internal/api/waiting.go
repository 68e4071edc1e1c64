package api

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

func (s *system) addWaiting(r *exec.Registry) {
	exec.Root(r, "Query.stalls", auth.Read, s.groups((*waiting.View).Stalls)).Costs(50_000)
	exec.Root(r, "Query.waits", auth.Read, s.groups((*waiting.View).All)).Costs(100_000)
	exec.Object[waiting.Group](r, "Stall")

	exec.Batch(r, "Job.waitingFor", s.waitingFor)
	exec.Batch(r, "Job.dependsOn", visibleDependencies(s, func(j job) []uuid.UUID { return j.DependsOn }))
	exec.Batch(r, "Job.waitingChain", s.waitingChain)
	exec.Object[waiting.Link](r, "WaitLink")
}

// waitingView reads what can hold up jobs, once per execution.
func (s *system) waitingView(ctx context.Context) (_ *waiting.View, err error) {
	known := scopeOf(ctx)
	if known.waiting == nil {
		known.waiting, err = s.Waiting.View(ctx, auth.PrincipalOf(ctx))
	}
	return known.waiting, err
}

func (s *system) groups(list func(*waiting.View, context.Context) ([]waiting.Group, error)) func(context.Context, exec.None) ([]waiting.Group, error) {
	return func(ctx context.Context, _ exec.None) ([]waiting.Group, error) {
		s.settle(ctx)
		view, err := s.waitingView(ctx)
		if err != nil {
			return nil, err
		}
		groups, err := list(view, ctx)
		return groups[:min(len(groups), exec.MaxPage)], err
	}
}

func anyWaits(jobs []job) bool {
	return slices.ContainsFunc(jobs, func(j job) bool { return waiting.Waits(j.State) })
}

func (s *system) waitingFor(ctx context.Context, jobs []job, args struct{ OmitContents bool }) ([]string, error) {
	withAgent := slices.ContainsFunc(jobs, func(j job) bool { return j.Custody != nil })
	if !anyWaits(jobs) && !withAgent {
		return make([]string, len(jobs)), nil
	}
	view, err := s.waitingView(ctx)
	if err != nil {
		return nil, err
	}
	if args.OmitContents {
		view = view.WithSummaries()
	}
	return view.Explain(ctx, jobs)
}

func (s *system) waitingChain(ctx context.Context, jobs []job, args struct{ First int }) ([][]waiting.Link, error) {
	if !anyWaits(jobs) {
		return make([][]waiting.Link, len(jobs)), nil
	}
	view, err := s.waitingView(ctx)
	if err != nil {
		return nil, err
	}
	return view.Chains(ctx, jobs, args.First)
}

// visibleDependencies makes the resolver of a field dependsOn.
func visibleDependencies[T any](s *system, of func(T) []uuid.UUID) func(context.Context, []T, exec.None) ([][]uuid.UUID, error) {
	return func(ctx context.Context, items []T, _ exec.None) ([][]uuid.UUID, error) {
		lists := make([][]uuid.UUID, len(items))
		for i, item := range items {
			lists[i] = of(item)
		}
		return s.visible(ctx).IDs(ctx, lists...)
	}
}

func (s *system) checkCause(ctx context.Context, text string) error {
	if text == "" {
		return nil
	}
	s.settle(ctx)
	view, err := s.waitingView(ctx)
	if err != nil {
		return err
	}
	return view.CheckCause(ctx, text)
}

package api

import (
	"cmp"
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.stalls", auth.Read, s.groups((*waiting.View).Stalls)).Costs(50_000)
	exec.Root(r, "Query.waits", auth.Read, s.groups((*waiting.View).All)).Costs(100_000)
	exec.Object[waiting.Group](r, "Stall")

	exec.Batch(r, "Job.waitingFor", s.waitingFor)
	exec.Batch(r, "Job.dependsOn", visibleDependencies(s, func(j job) []uuid.UUID { return j.DependsOn }))
	exec.Batch(r, "Job.waitingChain", s.waitingChain)
	exec.Object[waiting.Link](r, "WaitLink")
})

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

func (s *system) waitingFor(ctx context.Context, jobs []job, _ exec.None) ([]string, error) {
	withAgent := slices.ContainsFunc(jobs, func(j job) bool { return j.Custody != nil })
	if !anyWaits(jobs) && !withAgent {
		return make([]string, len(jobs)), nil
	}
	view, err := s.waitingView(ctx)
	if err != nil {
		return nil, err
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
	return view.Chains(ctx, jobs, cmp.Or(args.First, waiting.MaxChain))
}

// checkCause refuses a cause that holds queues from outside. No job has it, and an empty answer would pass for "all is well".
func (s *system) checkCause(ctx context.Context, text string) error {
	if text == "" {
		return nil
	}
	blocked, err := s.Reads.Queues(ctx, query.QueueFilter{Cause: text}, query.Paging{First: 1})
	if err != nil || len(blocked.Items) > 0 {
		return err
	}
	view, err := s.waitingView(ctx)
	if err != nil {
		return err
	}
	held, cause, err := view.Held(ctx, text)
	if err != nil || len(held) == 0 {
		return err
	}
	return exec.Errorf(exec.BadInput, "the cause %.300q is not an error of any job, so it chooses none. %s; listing queues by this cause shows which are held", text, cause.Remedy())
}

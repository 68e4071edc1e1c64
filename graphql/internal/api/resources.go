package api

import (
	"context"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

func (s *system) addResources(r *exec.Registry) {
	exec.Root(r, "Query.resources", auth.Read, s.resources)
	exec.Root(r, "Mutation.limitResource", auth.Pause, timed(s.limitResource))
	exec.Root(r, "Mutation.resetResource", auth.Pause, timed(func(ctx context.Context, args nameArgs) (commands.Outcome, error) {
		return s.Commands.Limit(ctx, args.Name, nil, requestOf(ctx, args.Reason))
	}))
	exec.Object[waiting.Resource](r, "Resource")
	exec.Get(r, "Resource.rate", func(of waiting.Resource) string { return of.Limit.Rate.String() })
	exec.Get(r, "Resource.concurrency", func(of waiting.Resource) *int { return unlessZero(of.Limit.Concurrency) })
}

func (s *system) resources(ctx context.Context, _ exec.None) ([]waiting.Resource, error) {
	if len(s.Dependencies.Resources) == 0 {
		return nil, nil
	}
	view, err := s.waitingView(ctx)
	if err != nil {
		return nil, err
	}
	return view.Resources(s.Dependencies.Resources, s.Dependencies.Catalog.Names()), nil
}

func (s *system) limitResource(ctx context.Context, args struct {
	Name, Rate, Reason string
	Concurrency        *int
},
) (commands.Outcome, error) {
	var limit domain.Limit
	if args.Concurrency != nil {
		limit.Concurrency = *args.Concurrency
		if limit.Concurrency == 0 {
			return commands.Outcome{}, exec.Errorf(exec.BadInput, "a concurrency of 0 is no limit that can be set. Pause the resource, or leave it out for none")
		}
	}
	if err := limit.Rate.UnmarshalText([]byte(args.Rate)); err != nil {
		return commands.Outcome{}, exec.Errorf(exec.BadInput, "%v", err)
	}
	return s.Commands.Limit(ctx, args.Name, &limit, requestOf(ctx, args.Reason))
}

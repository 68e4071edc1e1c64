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
	exec.Root(r, "Mutation.resetResource", auth.Pause, timed(func(ctx context.Context, args resourceArgs) (commands.Outcome, error) {
		return s.setLimit(ctx, args, nil)
	}))
	exec.Object[waiting.Resource](r, "Resource")
	exec.Get(r, "Resource.configuredRate", func(of waiting.Resource) string { return of.Configured.Rate.String() })
	exec.Get(r, "Resource.configuredConcurrency", func(of waiting.Resource) *int { return unlessZero(of.Configured.Concurrency) })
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

type resourceArgs struct {
	Name, Reason string
	Expected     *expectedLimit
}

type expectedLimit struct {
	Overridden  bool
	Concurrency *int
	Rate        string
}

func (s *system) limitResource(ctx context.Context, args struct {
	resourceArgs
	Concurrency *int
	Rate        string
},
) (commands.Outcome, error) {
	limit, err := parseLimit(args.Concurrency, args.Rate)
	if err != nil {
		return commands.Outcome{}, err
	}
	return s.setLimit(ctx, args.resourceArgs, limit)
}

func (s *system) setLimit(ctx context.Context, args resourceArgs, limit *domain.Limit) (commands.Outcome, error) {
	request := requestOf(ctx, args.Reason)
	switch {
	case args.Expected == nil:
		return s.Commands.Limit(ctx, args.Name, limit, request)
	case !args.Expected.Overridden:
		return s.Commands.ReplaceLimit(ctx, args.Name, nil, limit, request)
	}
	expected, err := parseLimit(args.Expected.Concurrency, args.Expected.Rate)
	if err != nil {
		return commands.Outcome{}, err
	}
	return s.Commands.ReplaceLimit(ctx, args.Name, expected, limit, request)
}

func parseLimit(concurrency *int, rate string) (*domain.Limit, error) {
	var limit domain.Limit
	if concurrency != nil {
		limit.Concurrency = *concurrency
		if limit.Concurrency == 0 {
			return nil, exec.Errorf(exec.BadInput, "a concurrency of 0 is no limit that can be set. Pause the resource, or leave it out for none")
		}
	}
	if err := limit.Rate.UnmarshalText([]byte(rate)); err != nil {
		return nil, exec.Errorf(exec.BadInput, "%v", err)
	}
	return &limit, nil
}

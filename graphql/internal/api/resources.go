package api

import (
	"context"
	"maps"
	"slices"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.resources", auth.Read, s.resources)
	exec.Root(r, "Mutation.limitResource", auth.Pause, s.limitResource)
	exec.Root(r, "Mutation.resetResource", auth.Pause, func(ctx context.Context, args struct{ Name, Reason string }) (commands.Outcome, error) {
		return s.limit(ctx, args.Name, nil, args.Reason)
	})
	exec.Object[resource](r, "Resource")
})

type resource struct {
	Name, Rate, Outage            string
	Concurrency                   *int
	Overridden, Paused, Contended bool
	InUse, HeldByDeadNodes        int
	JobTypes                      []string
}

func (s *system) resources(ctx context.Context, _ exec.None) (resources []resource, _ error) {
	if len(s.Resources) == 0 {
		return nil, nil
	}
	c, err := s.waitingView(ctx)
	if err != nil {
		return nil, err
	}
	book, _, now, err := s.Permits.Load(ctx)
	claims, caller := book.Holding(c.Alive, now), auth.PrincipalOf(ctx)
	for _, name := range slices.Sorted(maps.Keys(s.Resources)) {
		r := resource{Name: name, Paused: c.Pause(domain.PausedResource, name) != nil}
		limit := s.Resources[name]
		if set, overridden := c.Limits[name]; overridden {
			limit, r.Overridden = set, true
		}
		if r.Rate = limit.Rate.String(); limit.Concurrency > 0 {
			r.Concurrency = &limit.Concurrency
		}
		for _, claim := range claims {
			if slices.Contains(claim.Resources, name) {
				if r.InUse, r.Contended = r.InUse+claim.Held, r.Contended || claim.Wanted > 0; !c.Alive(claim.Run) {
					r.HeldByDeadNodes += claim.Held
				}
			}
		}
		for _, jobType := range s.Dependencies.Catalog.Names() {
			if caller.Sees(jobType) && slices.Contains(s.Waiting.Policy(jobType).Resources, name) {
				r.JobTypes = append(r.JobTypes, jobType)
				if outage, found := c.Outage(jobType); found {
					r.Outage = outage.Text
				}
			}
		}
		if !caller.Limited() || len(r.JobTypes) > 0 {
			resources = append(resources, r)
		}
	}
	return resources, err
}

func (s *system) limitResource(ctx context.Context, args struct {
	Name, Rate, Reason string
	Concurrency        *int
},
) (commands.Outcome, error) {
	var limit domain.Limit
	if args.Concurrency != nil {
		if limit.Concurrency = *args.Concurrency; limit.Concurrency == 0 {
			return commands.Outcome{}, exec.Errorf(exec.BadInput, "a concurrency of 0 is no limit that can be set. Pause the resource, or leave it out for none")
		}
	}
	if err := limit.Rate.UnmarshalText([]byte(args.Rate)); err != nil {
		return commands.Outcome{}, exec.Errorf(exec.BadInput, "%v", err)
	}
	return s.limit(ctx, args.Name, &limit, args.Reason)
}

func (s *system) limit(ctx context.Context, name string, limit *domain.Limit, reason string) (commands.Outcome, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("change what other job types may share"); err != nil {
		return commands.Outcome{}, err
	}
	ctx, cancel := promptly(ctx)
	defer cancel()
	outcome, err := s.Commands.Limit(ctx, name, limit, requestOf(ctx, reason))
	return outcome, unanswered(ctx, err)
}

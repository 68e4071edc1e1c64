package api

import (
	"context"
	"maps"
	"slices"
	"time"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

type account struct {
	Types   []typeAccount
	Refused int64
	AsOf    query.AsOf
}

type typeAccount struct {
	query.TypeAccount
	Refused  int64
	Forgets  bool
	PassedOn []passedOn
}

type passedOn struct {
	Type       string
	Count      int64
	Configured bool
}

func (s *system) addAccount(r *exec.Registry) {
	exec.Root(r, "Query.flows", auth.Read, s.account).Costs(20_000)
	exec.Object[account](r, "Account")
	exec.Object[typeAccount](r, "TypeAccount")
	exec.Object[passedOn](r, "PassedOn")
}

func (s *system) account(ctx context.Context, args struct{ CreatedFrom, CreatedTo time.Time }) (answer account, _ error) {
	s.settle(ctx)
	counted, err := s.visible(ctx).Account(ctx, args.CreatedFrom, args.CreatedTo)
	if err != nil {
		return answer, err
	}
	known, err := s.jobTypes(ctx, exec.None{})
	if err != nil {
		return answer, err
	}
	refused, err := s.refusedStore().CountByType(ctx, auth.PrincipalOf(ctx).Types, args.CreatedFrom, args.CreatedTo)
	if err != nil {
		return answer, err
	}
	for _, count := range refused {
		answer.Refused += count
	}
	names := slices.DeleteFunc(slices.Concat(known, counted.Types()), intake.IsReserved)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		configured, _ := s.Dependencies.Catalog.Type(name)
		jobs := counted.Of(name)
		answer.Types = append(answer.Types, typeAccount{
			TypeAccount: *jobs, Refused: refused[name], Forgets: configured.Forget && configured.Retention > 0,
			PassedOn: routesOf(jobs.PassedOn, configured.Routes, auth.PrincipalOf(ctx)),
		})
	}
	answer.AsOf = counted.AsOf
	return answer, nil
}

// routesOf joins the routes that jobs have taken with those that are configured.
func routesOf(taken map[string]int64, configured []string, caller auth.Principal) (routes []passedOn) {
	names := slices.AppendSeq(slices.Clone(configured), maps.Keys(taken))
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if caller.Sees(name) {
			routes = append(routes, passedOn{Type: name, Count: taken[name], Configured: slices.Contains(configured, name)})
		}
	}
	return routes
}

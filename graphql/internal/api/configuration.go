package api

import (
	"cmp"
	"context"
	"encoding/base64"
	"slices"

	"github.com/jobledger/jobledger/commands/configuration"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/projections/query"
)

// version is a configuration, with the history that it is part of.
type version struct {
	domain.Configuration
	history *domain.Configurations
}

type difference struct {
	Setting, Change string
	Row, Old, New   *string
}

type runningType = configuration.RunningType

func (s *system) addConfiguration(r *exec.Registry) {
	exec.Root(r, "Query.configurations", auth.Read, s.configurations)
	exec.Root(r, "Query.configuration", auth.Read, s.configuration)
	countedConnection[*version](r, "ConfigurationConnection")
	exec.Object[*version](r, "Configuration")
	exec.Get(r, "Configuration.position", func(v *version) query.Mark { return query.Mark{Position: v.Position} })
	exec.Get(r, "Configuration.sameAs", func(v *version) *int { return unlessZero(v.history.Repeats(v.Configuration)) })
	exec.Field(r, "Configuration.runningOn", s.runningOn).Costs(1)
	exec.Field(r, "Configuration.differences", s.differences)
	exec.Field(r, "Configuration.script", s.script)
	countedConnection[difference](r, "DifferenceConnection")
	exec.Object[difference](r, "Difference")

	exec.Batch(r, "Job.configurationVersion", s.versionsOfJobs)
	exec.Batch(r, "Event.configurationVersion", func(ctx context.Context, events []event, _ exec.None) ([]*int, error) {
		starts := make([]*domain.JobStarted, len(events))
		for i, e := range events {
			starts[i], _ = e.Fact.(*domain.JobStarted)
		}
		return s.versionsOfAttempts(ctx, starts)
	})

	exec.Root(r, "Query.runningJobTypes", auth.Read, s.runningJobTypes)
	exec.Object[runningType](r, "JobType")
	exec.Get(r, "JobType.routes", func(t runningType) []configuration.Route { return t.Then })
	exec.Get(r, "JobType.mapped", func(t runningType) bool { return t.Map.Text != "" })
	exec.Get(r, "JobType.configurationVersion", func(t runningType) int { return t.Version })
	exec.Object[configuration.Route](r, "Route")
	exec.Get(r, "Route.target", func(route configuration.Route) string { return route.Type })
	exec.Get(r, "Route.when", func(route configuration.Route) string { return route.When.Text })
}

func (s *system) configurationHistory(ctx context.Context) (*domain.Configurations, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("read the configuration"); err != nil {
		return nil, err
	}
	return s.Dependencies.Configurations.History(ctx)
}

func (s *system) configuration(ctx context.Context, args struct{ Version int }) (*version, error) {
	history, err := s.configurationHistory(ctx)
	if err != nil {
		return nil, err
	}
	if found, known := history.Version(args.Version); known {
		return &version{found, history}, nil
	}
	return nil, nil
}

func (s *system) configurations(ctx context.Context, args pageArgs) (none connection[*version], _ error) {
	history, err := s.configurationHistory(ctx)
	if err != nil {
		return none, err
	}
	all := make([]*version, len(history.Versions))
	for i, v := range history.Versions {
		all[i] = &version{v, history}
	}
	args.Order = cmp.Or(args.Order, newestFirst)
	return pagedSlice(ctx, args, all)
}

func (s *system) runningOn(ctx context.Context, v *version, _ exec.None) (nodes []string, _ error) {
	c, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	for _, l := range c.Leases {
		if l.Alive && v.history.OfRun(l.Run) == v.Version {
			nodes = append(nodes, l.Node)
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes), nil
}

func (s *system) differences(ctx context.Context, v *version, args struct {
	Setting string
	pageArgs
},
) (none connection[difference], _ error) {
	if configuration.NamesRow(args.Setting) { // the answer would say whether the table has that key
		if err := auth.PrincipalOf(ctx).Require(auth.ReadContent); err != nil {
			return none, err
		}
	}
	before, _ := v.history.Version(v.Version - 1)
	all, err := s.Dependencies.Configurations.Differences(ctx, before, v.Configuration, args.Setting)
	if err != nil {
		return none, explainLost(err)
	}
	var nodes []difference
	for _, d := range all {
		shown := difference{Setting: d.Setting, Change: d.Change()}
		if auth.PrincipalOf(ctx).Can(auth.ReadContent) {
			shown.Row = d.Row
			shown.Old = textOfValue(d.Old)
			shown.New = textOfValue(d.New)
		}
		nodes = append(nodes, shown)
	}
	return pagedSlice(ctx, args.pageArgs, nodes)
}

func textOfValue(value *configuration.Value) *string {
	if value == nil {
		return nil
	}
	return &value.Text
}

func explainLost(err error) error {
	if ledger.IsLost(err) {
		return exec.Errorf(exec.NotFound, "%v. 'jobledger audit verify' lists all that is missing or changed", err)
	}
	return err
}

func (s *system) script(ctx context.Context, v *version, args struct{ JobType string }) (*string, error) {
	content, found := v.Scripts[args.JobType]
	if err := auth.PrincipalOf(ctx).Require(auth.ReadContent); err != nil || !found {
		return nil, err
	}
	script, err := ledger.ReadContent(ctx, s.Dependencies.Blobs, content, nil)
	return new(base64.StdEncoding.EncodeToString(script)), explainLost(err)
}

func (s *system) versionsOfJobs(ctx context.Context, jobs []job, _ exec.None) ([]*int, error) {
	starts, err := s.Reads.LatestStarts(ctx, jobs)
	if err != nil {
		return nil, err
	}
	return s.versionsOfAttempts(ctx, starts)
}

func (s *system) versionsOfAttempts(ctx context.Context, starts []*domain.JobStarted) ([]*int, error) {
	versions := make([]*int, len(starts))
	if !slices.ContainsFunc(starts, func(started *domain.JobStarted) bool { return started != nil }) {
		return versions, nil
	}
	history, err := s.Dependencies.Configurations.History(ctx)
	if err != nil {
		return nil, err
	}
	for i, started := range starts {
		if started != nil {
			versions[i] = unlessZero(history.OfAttempt(started))
		}
	}
	return versions, nil
}

func (s *system) runningJobTypes(ctx context.Context, _ exec.None) ([]runningType, error) {
	c, err := s.cluster(ctx)
	if err != nil {
		return nil, err
	}
	types, err := s.Dependencies.Configurations.Running(ctx, c.Leases, auth.PrincipalOf(ctx))
	return types, explainLost(err)
}

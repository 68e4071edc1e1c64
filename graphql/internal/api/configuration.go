package api

import (
	"context"
	"encoding/base64"
	"slices"
	"strconv"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/configuration"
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

type forwardArgs struct {
	First int
	After string
}

// cursor returns the number that After holds, or for the first page the one that is given.
func (a forwardArgs) cursor(first int) (int, error) {
	if a.After == "" {
		return first, nil
	}
	n, err := strconv.Atoi(a.After)
	if err != nil || n < 0 {
		return 0, exec.Errorf(exec.BadInput, "%.40q is not a cursor of this list. Give the endCursor of the page before", a.After)
	}
	return n, nil
}

// forwardPage is a page of a list that is read only forwards.
func forwardPage[T any](nodes []T, args forwardArgs, more bool, end, total int) connection[T] {
	info := pageInfo{EndCursor: strconv.Itoa(end), next: answered(more), previous: answered(args.After != "")}
	return connection[T]{Nodes: nodes, PageInfo: info, count: answered(int64(total))}
}

// configurations has as its cursor the number of the next version, so that new ones do not shift the pages.
func (s *system) configurations(ctx context.Context, args forwardArgs) (none connection[*version], _ error) {
	history, err := s.configurationHistory(ctx)
	if err != nil {
		return none, err
	}
	total := len(history.Versions)
	next, err := args.cursor(total)
	var nodes []*version
	for next = min(next, total); next > 0 && len(nodes) < args.First; next-- {
		nodes = append(nodes, &version{history.Versions[next-1], history})
	}
	return forwardPage(nodes, args, next > 0, next, total), err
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
	forwardArgs
},
) (none connection[difference], _ error) {
	start, err := args.cursor(0)
	if err != nil {
		return none, err
	}
	before, _ := v.history.Version(v.Version - 1)
	all, err := s.Dependencies.Configurations.Differences(ctx, before, v.Configuration, args.Setting)
	if err != nil {
		return none, explainLost(err)
	}
	start = min(start, len(all))
	end := min(start+args.First, len(all))
	var nodes []difference
	for _, d := range all[start:end] {
		shown := difference{Setting: d.Setting, Change: d.Change()}
		if auth.PrincipalOf(ctx).Can(auth.ReadContent) {
			shown.Row, shown.Old, shown.New = d.Row, textOfValue(d.Old), textOfValue(d.New)
		}
		nodes = append(nodes, shown)
	}
	return forwardPage(nodes, args.forwardArgs, end < len(all), end, len(all)), nil
}

func textOfValue(value *configuration.Value) *string {
	if value == nil {
		return nil
	}
	return &value.Text
}

func explainLost(err error) error {
	if configuration.IsLost(err) {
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

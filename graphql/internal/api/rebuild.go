package api

import (
	"context"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/projections/query"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Mutation.rebuildProjection", auth.Administer, s.rebuildProjection)
})

func (s *system) rebuildProjection(ctx context.Context, args struct{ Name string }) (none query.Projection, _ error) {
	caller := auth.PrincipalOf(ctx)
	if err := caller.RequireAllTypes("rebuild read models"); err != nil {
		return none, err
	}
	ctx, cancel := promptly(ctx)
	defer cancel()
	all, err := s.Reads.Projections(ctx)
	if err != nil {
		return none, err
	}
	names := make([]string, len(all))
	for i, p := range all {
		names[i] = p.Name
	}
	i := slices.Index(names, args.Name)
	if i < 0 {
		return none, exec.Errorf(exec.NotFound, "there is no projection %.60q. The projections are: %s", args.Name, strings.Join(names, ", "))
	}
	// This runner only stores the request, which the orchestrator's carries out.
	runner, err := projections.NewRunner(query.RunnerOptions{Pool: s.Pool, Log: s.Dependencies.Log, Blobs: s.Dependencies.Blobs, Logger: s.Logger})
	if err == nil {
		err = runner.Rebuild(ctx, args.Name)
	}
	if err != nil {
		return none, err
	}
	s.Logger.Info("a rebuild is requested", "projection", args.Name, "actor", caller.Name)
	all[i].Rebuilding, all[i].RebuildError = true, ""
	return all[i], nil
}

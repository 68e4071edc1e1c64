package api

import (
	"cmp"
	"context"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.projections", auth.Read, func(ctx context.Context, _ exec.None) ([]query.Projection, error) {
		return s.Reads.Projections(ctx)
	})
	exec.Object[query.Projection](r, "Projection")
	exec.Get(r, "Projection.lagSeconds", func(p query.Projection) float64 { return p.Lag.Seconds() })
	exec.Field(r, "Projection.error", projectionError).Costs(1)
})

// projectionError treats the error of a user's projection as content, since that reads payloads.
func projectionError(ctx context.Context, p query.Projection, _ exec.None) (string, error) {
	whole := cmp.Or(p.Error, p.RebuildError)
	if whole == "" || p.Name == query.JobsProjection || p.Name == query.QueuesProjection {
		return whole, nil
	}
	return auth.PrincipalOf(ctx).ErrorText(whole, "the projection has stopped with an error, which roles that read logs can see"), nil
}

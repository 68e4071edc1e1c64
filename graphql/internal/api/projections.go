package api

import (
	"cmp"
	"context"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/readmodel"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.projections", auth.Read, func(ctx context.Context, _ exec.None) ([]readmodel.Projection, error) {
		return s.Reads.Projections(ctx)
	})
	exec.Object[readmodel.Projection](r, "Projection")
	exec.Get(r, "Projection.lagSeconds", func(p readmodel.Projection) float64 { return p.Lag.Seconds() })
	exec.Field(r, "Projection.error", projectionError).Costs(1)
})

// projectionError treats the error of a user's projection as content, since that reads payloads.
func projectionError(ctx context.Context, p readmodel.Projection, _ exec.None) (string, error) {
	whole := cmp.Or(p.Error, p.RebuildError)
	if whole == "" || p.Name == readmodel.JobsProjection || p.Name == readmodel.QueuesProjection {
		return whole, nil
	}
	return auth.PrincipalOf(ctx).ErrorText(whole, "the projection has stopped with an error, which roles that read logs can see"), nil
}

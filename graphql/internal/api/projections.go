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
	exec.Get(r, "Projection.error", func(p readmodel.Projection) string { return cmp.Or(p.Error, p.RebuildError) })
})

package api

import (
	"context"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

var _ = feature(func(r *exec.Registry, _ *system) {
	exec.Object[auth.Principal](r, "Viewer")
	exec.Root(r, "Query.viewer", auth.Identify, func(ctx context.Context, _ exec.None) (auth.Principal, error) {
		return auth.PrincipalOf(ctx), nil
	})
})

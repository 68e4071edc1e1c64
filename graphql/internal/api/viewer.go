package api

import (
	"context"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addViewer(r *exec.Registry) {
	exec.Object[auth.Principal](r, "Viewer")
	exec.Root(r, "Query.viewer", auth.Identify, func(ctx context.Context, _ exec.None) (auth.Principal, error) {
		return auth.PrincipalOf(ctx), nil
	})
}

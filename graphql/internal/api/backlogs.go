package api

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query/waiting"
)

func (s *system) addBacklogs(r *exec.Registry) {
	exec.Root(r, "Query.backlogs", auth.Read, s.backlogs).Costs(50_000)
	exec.Object[waiting.Backlog](r, "Backlog")
	exec.Object[waiting.Obstacle](r, "Obstacle")
}

func (s *system) backlogs(ctx context.Context, _ exec.None) ([]waiting.Backlog, error) {
	s.settle(ctx)
	view, err := s.waitingView(ctx)
	if err != nil {
		return nil, err
	}
	backlogs, err := view.Backlogs(ctx)
	return slices.DeleteFunc(backlogs, func(b waiting.Backlog) bool { return intake.IsReserved(b.Type) }), err
}

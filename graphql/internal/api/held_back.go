package api

import (
	"context"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addHeldBack(r *exec.Registry) {
	exec.Root(r, "Query.heldBackTypes", auth.Read, s.heldBackTypes)
	exec.Object[intake.HeldBack](r, "HeldBackType")
	exec.Object[intake.Misplaced](r, "MisplacedJob")
	exec.Get(r, "MisplacedJob.queueToday", func(j intake.Misplaced) string { return j.Today })
}

func (s *system) heldBackTypes(ctx context.Context, _ exec.None) ([]intake.HeldBack, error) {
	return s.Dependencies.Guard.HeldBackTypes(ctx, s.Dependencies.Catalog)
}

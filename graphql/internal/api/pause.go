package api

import (
	"context"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addPause(r *exec.Registry) {
	exec.Root(r, "Mutation.pause", auth.Pause, timed(func(ctx context.Context, args switchArgs) (commands.Outcome, error) {
		return s.Commands.Pause(ctx, args.Switch, requestOf(ctx, args.Reason))
	}))
	exec.Root(r, "Mutation.resume", auth.Pause, timed(func(ctx context.Context, args switchArgs) (commands.Outcome, error) {
		return s.Commands.Resume(ctx, args.Switch, requestOf(ctx, args.Reason))
	}))
}

type switchArgs struct {
	domain.Switch
	Reason string
}

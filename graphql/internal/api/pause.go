package api

import (
	"context"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Mutation.pause", auth.Pause, s.throwing((*commands.Commands).Pause))
	exec.Root(r, "Mutation.resume", auth.Pause, s.throwing((*commands.Commands).Resume))
})

type switchArgs struct {
	domain.Switch
	Reason string
}

func (s *system) throwing(verb func(*commands.Commands, context.Context, domain.Switch, domain.Request) (commands.Outcome, error),
) func(context.Context, switchArgs) (commands.Outcome, error) {
	return func(ctx context.Context, args switchArgs) (commands.Outcome, error) {
		caller := auth.PrincipalOf(ctx)
		err := caller.RequireAllTypes("pause or resume what other job types may share")
		if args.What == domain.PausedType {
			err = caller.RequireType(args.Name)
		}
		if err != nil {
			return commands.Outcome{}, err
		}
		ctx, cancel := promptly(ctx)
		defer cancel()
		outcome, err := verb(s.Commands, ctx, args.Switch, requestOf(ctx, args.Reason))
		return outcome, unanswered(ctx, err)
	}
}

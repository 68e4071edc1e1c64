package api

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/intake"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Mutation.restartJobs", auth.Repair, s.ordering((*commands.Commands).Restart))
	exec.Root(r, "Mutation.archiveJobs", auth.Repair, s.ordering((*commands.Commands).Archive))
	exec.Root(r, "Mutation.cancelJobs", auth.Repair, s.ordering((*commands.Commands).Cancel))
	exec.Object[commands.Outcome](r, "Outcome")
	exec.Object[commands.Refusal](r, "Refusal")
})

type orderArgs struct {
	IDs    []string
	Filter domain.JobFilter
	Reason string
	DryRun bool
}

// ordering makes the resolver of a command that takes an order.
func (s *system) ordering(verb func(*commands.Commands, context.Context, commands.Order) (commands.Outcome, error),
) func(context.Context, orderArgs) (commands.Outcome, error) {
	return func(ctx context.Context, args orderArgs) (commands.Outcome, error) {
		ids, err := parseIDs(args.IDs)
		if err != nil {
			return commands.Outcome{}, err
		}
		// An empty list from a script must not widen into all that the filter matches.
		if args.IDs != nil && len(ids) == 0 && !args.Filter.Empty() {
			return commands.Outcome{}, exec.Errorf(exec.BadInput, "name jobs by id or by a filter, not by both")
		}
		if args.Filter.Cause != "" {
			s.settle(ctx)
		}
		if err := s.checkCause(ctx, args.Filter.Cause); err != nil {
			return commands.Outcome{}, err
		}
		outcome, err := verb(s.commandsFor(ctx), ctx, commands.Order{
			Request: requestOf(ctx, args.Reason), Selection: domain.Selection{IDs: ids, Filter: args.Filter}, DryRun: args.DryRun,
		})
		if err != nil && outcome.Changed > 0 && !args.DryRun {
			s.Logger.Warn("a command broke off", "changed", outcome.Changed, "error", err)
			err = exec.Errorf(exec.Unavailable, "the command broke off after changing at least %d jobs. Repeat it for the rest", outcome.Changed)
		}
		return outcome, err
	}
}

func requestOf(ctx context.Context, reason string) domain.Request {
	return domain.Request{Actor: auth.PrincipalOf(ctx).Name, Reason: reason}
}

// commandsFor gives commands for which only the jobs that the caller sees exist.
func (s *system) commandsFor(ctx context.Context) *commands.Commands {
	narrowed := *s.Basis
	narrowed.Finder = s.finderFor(ctx)
	return commands.New(&narrowed)
}

func (s *system) finderFor(ctx context.Context) intake.Finder {
	return visibleFinder{s.Basis.Finder, auth.PrincipalOf(ctx)}
}

type visibleFinder struct {
	all    intake.Finder
	caller auth.Principal
}

func (f visibleFinder) Nominate(ctx context.Context, selection domain.Selection, through domain.Position,
	page func([]domain.Job, domain.Position) error,
) error {
	return f.all.Nominate(ctx, selection, through, func(jobs []domain.Job, asOf domain.Position) error {
		return page(slices.DeleteFunc(jobs, func(j domain.Job) bool { return !f.caller.Sees(j.Type) }), asOf)
	})
}

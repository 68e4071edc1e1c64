package api

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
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
		selection, err := s.selection(ctx, args.IDs, args.Filter)
		if err != nil {
			return commands.Outcome{}, err
		}
		outcome, err := verb(s.Commands, ctx, commands.Order{Request: requestOf(ctx, args.Reason), Selection: selection, DryRun: args.DryRun})
		if err != nil && outcome.Changed > 0 && !args.DryRun {
			s.Logger.Warn("a command broke off", "changed", outcome.Changed, "error", err)
			err = exec.Errorf(exec.Unavailable, "the command broke off after changing at least %d jobs. Repeat it for the rest", outcome.Changed)
		}
		return outcome, err
	}
}

// selection reads the jobs that a command or its preview is for.
func (s *system) selection(ctx context.Context, ids []string, filter domain.JobFilter) (selection domain.Selection, err error) {
	selection.Filter = filter
	if selection.IDs, err = parseIDs(ids); err != nil {
		return selection, err
	}
	if ids == nil {
		selection.IDs = nil
	}
	if err := intake.CheckSelection(selection); err != nil {
		return selection, exec.Errorf(exec.BadInput, "%v", err)
	}
	if filter.Cause != "" {
		s.settle(ctx)
	}
	return selection, s.checkCause(ctx, filter.Cause)
}

func requestOf(ctx context.Context, reason string) domain.Request {
	return domain.Request{Actor: auth.PrincipalOf(ctx).Name, Reason: reason}
}

// finderFor returns a finder for which only the jobs that the caller sees exist.
func (s *system) finderFor(ctx context.Context) intake.Finder {
	return visibleFinder{s.Dependencies.Finder, auth.PrincipalOf(ctx)}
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

package api

import (
	"context"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addRepair(r *exec.Registry) {
	exec.Root(r, "Mutation.restartJobs", auth.Repair, s.restart)
	exec.Root(r, "Mutation.archiveJobs", auth.Repair, s.ordering((*commands.Commands).Archive))
	exec.Root(r, "Mutation.cancelJobs", auth.Repair, s.ordering((*commands.Commands).Cancel))
	exec.Object[commands.Outcome](r, "Outcome")
	exec.Object[commands.Refusal](r, "Refusal")

	exec.Root(r, "Query.archivePreview", auth.Repair, s.archivePreview).Costs(50_000)
	exec.Object[query.Preview](r, "ArchivePreview")
}

type nameArgs struct{ Name, Reason string }

type selectionArgs struct {
	IDs    []string
	Filter domain.JobFilter
}

type orderArgs struct {
	selectionArgs
	Reason string
	DryRun bool
}

// ordering makes the resolver of a command that takes an order.
func (s *system) ordering(verb func(*commands.Commands, context.Context, commands.Order) (commands.Outcome, error),
) func(context.Context, orderArgs) (commands.Outcome, error) {
	return func(ctx context.Context, args orderArgs) (commands.Outcome, error) {
		selection, err := s.selection(ctx, args.selectionArgs)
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

func (s *system) restart(ctx context.Context, args struct {
	orderArgs
	Again bool
},
) (commands.Outcome, error) {
	if args.Again {
		return s.ordering((*commands.Commands).RestartAgain)(ctx, args.orderArgs)
	}
	return s.ordering((*commands.Commands).Restart)(ctx, args.orderArgs)
}

// selection reads the jobs that a command or its preview is for.
func (s *system) selection(ctx context.Context, args selectionArgs) (selection domain.Selection, err error) {
	selection.Filter = args.Filter
	if selection.IDs, err = s.jobIDs(ctx, args.IDs); err != nil {
		return selection, err
	}
	if args.IDs == nil {
		selection.IDs = nil
	}
	if err := intake.CheckSelection(selection); err != nil {
		return selection, exec.Errorf(exec.BadInput, "%v", err)
	}
	return selection, s.checkFilter(ctx, args.Filter)
}

func requestOf(ctx context.Context, reason string) domain.Request {
	return domain.Request{Actor: auth.PrincipalOf(ctx).Name, Reason: reason}
}

func (s *system) archivePreview(ctx context.Context, args selectionArgs) (query.Preview, error) {
	selection, err := s.selection(ctx, args)
	if err != nil {
		return query.Preview{}, err
	}
	return s.visible(ctx).PreviewArchive(ctx, selection)
}

package api

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

func (s *system) addHolds(r *exec.Registry) {
	exec.Root(r, "Query.holds", auth.Read, s.legalHolds)
	exec.Root(r, "Mutation.holdQueue", auth.Administer, timed(func(ctx context.Context, args nameArgs) (commands.Outcome, error) {
		return s.Commands.Hold(ctx, args.Name, requestOf(ctx, args.Reason))
	}))
	exec.Root(r, "Mutation.releaseQueue", auth.Administer, timed(func(ctx context.Context, args nameArgs) (commands.Outcome, error) {
		return s.Commands.Release(ctx, args.Name, requestOf(ctx, args.Reason))
	}))
	exec.Object[*domain.Hold](r, "Hold")
	exec.Field(r, "Hold.hasHistory", func(ctx context.Context, hold *domain.Hold, _ exec.None) (bool, error) {
		queue, err := s.Reads.ResolveQueue(ctx, hold.Queue)
		if err != nil {
			return false, err
		}
		return s.Reads.HasHistory(ctx, queue)
	})
	exec.Batch(r, "Queue.hold", func(ctx context.Context, queues []queue, _ exec.None) ([]*domain.Hold, error) {
		holds, err := s.Reads.Holds(ctx)
		found := make([]*domain.Hold, len(queues))
		coverage := holds.Coverage()
		for i, q := range queues {
			found[i] = cmp.Or(holds[q.Name], coverage.On(q.Name))
		}
		return found, err
	})
}

func (s *system) legalHolds(ctx context.Context, _ exec.None) ([]*domain.Hold, error) {
	if err := auth.PrincipalOf(ctx).RequireAllTypes("list the legal holds"); err != nil {
		return nil, err
	}
	holds, err := s.Reads.Holds(ctx)
	return slices.SortedFunc(maps.Values(holds), func(a, b *domain.Hold) int { return strings.Compare(a.Queue, b.Queue) }), err
}

package api

import (
	"context"
	"slices"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

// visibleIDs returns the lists without the ids that name no job which the caller sees.
// A job may depend on one of another type, and a caller who is limited to types must not learn its id.
func (s *system) visibleIDs(ctx context.Context, lists [][]uuid.UUID) ([][]uuid.UUID, error) {
	caller, all := auth.PrincipalOf(ctx), slices.Concat(lists...)
	if !caller.Limited() || len(all) == 0 {
		return lists, nil
	}
	jobs, err := s.Reads.JobsByID(ctx, all)
	if err != nil {
		return nil, err
	}
	visible := map[uuid.UUID]bool{}
	for _, j := range jobs {
		if j != nil {
			visible[j.ID] = caller.Sees(j.Type)
		}
	}
	shown := make([][]uuid.UUID, len(lists))
	for i, ids := range lists {
		shown[i] = slices.DeleteFunc(slices.Clone(ids), func(id uuid.UUID) bool { return !visible[id] })
	}
	return shown, nil
}

// visibleDependencies makes the resolver of a field dependsOn.
func visibleDependencies[T any](s *system, of func(T) []uuid.UUID) func(context.Context, []T, exec.None) ([][]uuid.UUID, error) {
	return func(ctx context.Context, items []T, _ exec.None) ([][]uuid.UUID, error) {
		lists := make([][]uuid.UUID, len(items))
		for i, item := range items {
			lists[i] = of(item)
		}
		return s.visibleIDs(ctx, lists)
	}
}

// visibleFact returns a fact without the dependencies that the caller does not see. A single one becomes the zero id.
func (s *system) visibleFact(ctx context.Context, fact domain.Fact) (domain.Fact, error) {
	switch fact := fact.(type) {
	case *domain.JobCreated:
		ids, err := s.visibleIDs(ctx, [][]uuid.UUID{fact.DependsOn})
		if err != nil {
			return nil, err
		}
		shown := *fact
		shown.DependsOn = ids[0]
		return &shown, nil
	case *domain.JobDependencyFinished:
		ids, err := s.visibleIDs(ctx, [][]uuid.UUID{{fact.Dependency}})
		if err != nil || len(ids[0]) == 0 {
			return &domain.JobDependencyFinished{Place: fact.Place}, err
		}
	}
	return fact, nil
}

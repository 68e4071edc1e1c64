package api

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/projections/query"
)

// The longest lists of a filter.
const (
	maxFilterIDs   = 10_000
	maxFilterTypes = 1000
)

// checkFilter refuses a filter that names what cannot match. Every resolver that takes a filter calls it.
func (s *system) checkFilter(ctx context.Context, filter domain.JobFilter) error {
	switch {
	case len(filter.IDs) > maxFilterIDs:
		return exec.Errorf(exec.LimitExceeded, "the filter has %d ids; the limit is %d", len(filter.IDs), maxFilterIDs)
	case len(filter.Types) > maxFilterTypes:
		return exec.Errorf(exec.LimitExceeded, "the filter has %d types; the limit is %d", len(filter.Types), maxFilterTypes)
	case slices.Contains(filter.Types, ""):
		return exec.Errorf(exec.BadInput, "one of the filter's types is empty")
	}
	if err := query.CheckMatches(filter.Attributes); err != nil {
		return err
	}
	if err := s.checkTypes(ctx, append([]string{filter.Type, filter.ParentType}, filter.Types...)...); err != nil {
		return err
	}
	return s.checkCause(ctx, filter.Cause)
}

// checkTypes refuses the names of job types that are not known. An empty name is an argument that was not given.
func (s *system) checkTypes(ctx context.Context, names ...string) error {
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	if s.Dependencies.CheckTypes(ctx, names...) == nil {
		return nil
	}
	s.settle(ctx) // the type's first job may have only just come
	return s.Dependencies.CheckTypes(ctx, names...)
}

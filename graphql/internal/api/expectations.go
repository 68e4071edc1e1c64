package api

import (
	"context"
	"slices"

	"github.com/jobledger/jobledger/engine/expectations"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

type expectation = expectations.Expectation

func (s *system) addExpectations(r *exec.Registry) {
	exec.Root(r, "Query.expectations", auth.Read, s.expectations)
	exec.Object[expectation](r, "Expectation")
	exec.Get(r, "Expectation.everySeconds", func(e expectation) *float64 {
		if e.Every == 0 {
			return nil
		}
		return new(e.Every.Seconds())
	})
	exec.Field(r, "Expectation.refusedCount", func(ctx context.Context, e expectation, _ exec.None) (int64, error) {
		totals, err := s.refusedStore().Totals(ctx, []string{e.Type})
		return totals.Waiting, err
	})
}

func (s *system) expectations(ctx context.Context, _ exec.None) ([]expectation, error) {
	s.settle(ctx)
	all, err := expectations.Store{Pool: s.Pool, Reads: s.Reads}.List(ctx)
	return slices.DeleteFunc(all, func(e expectation) bool { return !auth.PrincipalOf(ctx).Sees(e.Type) }), err
}

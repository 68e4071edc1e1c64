package api

import (
	"cmp"
	"context"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addProjections(r *exec.Registry) {
	exec.Root(r, "Query.projections", auth.Read, func(ctx context.Context, _ exec.None) ([]query.Projection, error) {
		return s.Reads.Projections(ctx)
	})
	exec.Object[query.Projection](r, "Projection")
	exec.Get(r, "Projection.lagSeconds", func(p query.Projection) float64 { return p.Lag.Seconds() })
	exec.Get(r, "Projection.stopped", func(p query.Projection) bool { return p.Error != "" })
	exec.Field(r, "Projection.error", projectionError).Costs(1)
	exec.Root(r, "Mutation.rebuildProjection", auth.Administer, timed(s.rebuildProjection))
}

// projectionError treats the error of a user's projection as content, since that reads payloads.
func projectionError(ctx context.Context, p query.Projection, _ exec.None) (string, error) {
	whole := cmp.Or(p.Error, p.RebuildError)
	if whole == "" || p.Name == query.JobsProjection || p.Name == query.QueuesProjection {
		return whole, nil
	}
	subject := "the projection"
	if p.Error == "" {
		subject = "the rebuild"
	}
	return reading.NamedError(ctx, domain.ReadProjectionError, p.Name, whole, subject+" has stopped with an error, which roles that read logs can see"), nil
}

func (s *system) rebuildProjection(ctx context.Context, args nameArgs) (query.Projection, error) {
	p, err := s.visible(ctx).ToRebuild(ctx, args.Name)
	if err == nil {
		_, err = s.Commands.Rebuild(ctx, args.Name, requestOf(ctx, args.Reason))
	}
	p.Rebuilding, p.RebuildError = true, ""
	return p, err
}

package api

import (
	"context"
	"strings"

	"github.com/jobledger/jobledger/commands/exports"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/processors/export/tabular"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addExports(r *exec.Registry) {
	exec.Root(r, "Query.export", auth.Read, s.findExport)
	exec.Root(r, "Mutation.exportJobs", auth.Read, timed(s.exportJobs))
	exec.Root(r, "Mutation.exportMaterials", auth.Read, timed(s.exportMaterials))
	exec.Root(r, "Mutation.cancelExport", auth.Read, s.cancelExport)

	exec.Object[job](r, "Export")
	exec.Field(r, "Export.error", jobError).Costs(1)
	exec.Get(r, "Export.url", func(j job) string {
		if j.State != domain.Succeeded {
			return ""
		}
		return "/api/exports/" + j.ID.String()
	})
	exec.Field(r, "Export.progress", s.progress)
}

func (s *system) findExport(ctx context.Context, args struct{ ID string }) (job, error) {
	id, err := parseID(args.ID)
	if err != nil {
		return nil, err
	}
	s.settle(ctx)
	return export.Find(ctx, s.Reads, auth.PrincipalOf(ctx), id)
}

func (s *system) exportJobs(ctx context.Context, args struct {
	Filter domain.JobFilter
	Format string
},
) (job, error) {
	if err := s.checkFilter(ctx, args.Filter); err != nil {
		return nil, err
	}
	return s.startExport(ctx, export.Request{Subject: export.Jobs, Filter: args.Filter}, args.Format)
}

func (s *system) exportMaterials(ctx context.Context, args struct{ Format string }) (job, error) {
	if err := s.materialHistory(ctx).CheckCaller(); err != nil {
		return nil, err
	}
	return s.startExport(ctx, export.Request{Subject: export.Materials}, args.Format)
}

func (s *system) startExport(ctx context.Context, request export.Request, format string) (job, error) {
	scopeOf(ctx).settled = false // an earlier field of this request may have started one
	s.settle(ctx)
	request.Format = tabular.Format(strings.ToLower(format))
	id, err := exports.Start(ctx, s.Dependencies, request)
	if err != nil {
		return nil, err
	}
	return &query.Job{Job: domain.Job{ID: id, State: domain.Created}}, nil
}

func (s *system) cancelExport(ctx context.Context, args struct{ ID string }) (job, error) {
	id, err := parseID(args.ID)
	if err != nil {
		return nil, err
	}
	if err := exports.Cancel(ctx, s.Dependencies, id); err != nil {
		return nil, err
	}
	scopeOf(ctx).settled = false
	return s.findExport(ctx, args)
}

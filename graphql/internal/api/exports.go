package api

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands/exports"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/processors/export/tabular"
	"github.com/jobledger/jobledger/projections/query"
)

type exportJob struct{ job job }

func (s *system) addExports(r *exec.Registry) {
	exec.Root(r, "Query.export", auth.Read, s.findExport)
	exec.Root(r, "Mutation.exportJobs", auth.Read, timed(s.exportJobs))
	exec.Root(r, "Mutation.exportMaterials", auth.Read, timed(s.exportMaterials))
	exec.Root(r, "Mutation.cancelExport", auth.Read, s.cancelExport)

	exec.Object[*exportJob](r, "Export")
	exec.Get(r, "Export.id", func(e *exportJob) uuid.UUID { return e.job.ID })
	exec.Get(r, "Export.state", func(e *exportJob) domain.State { return e.job.State })
	exec.Field(r, "Export.error", func(ctx context.Context, e *exportJob, _ exec.None) (string, error) {
		return auth.PrincipalOf(ctx).ErrorText(e.job.Error, e.job.Summary), nil
	}).Costs(1)
	exec.Get(r, "Export.url", func(e *exportJob) string {
		if e.job.State != domain.Succeeded {
			return ""
		}
		return "/api/exports/" + e.job.ID.String()
	})
	exec.Field(r, "Export.progress", func(ctx context.Context, e *exportJob, _ exec.None) (*lease.Progress, error) {
		return s.progress(ctx, e.job, exec.None{})
	})
}

func (s *system) findExport(ctx context.Context, args struct{ ID string }) (*exportJob, error) {
	id, err := parseID(args.ID)
	if err != nil {
		return nil, err
	}
	s.settle(ctx)
	found, err := export.Find(ctx, s.Reads, auth.PrincipalOf(ctx), id)
	if found == nil {
		return nil, err
	}
	return &exportJob{found}, nil
}

func (s *system) exportJobs(ctx context.Context, args struct {
	Filter domain.JobFilter
	Format string
},
) (*exportJob, error) {
	return s.startExport(ctx, export.Request{Subject: export.Jobs, Filter: args.Filter}, args.Format)
}

func (s *system) exportMaterials(ctx context.Context, args struct{ Format string }) (*exportJob, error) {
	if err := s.materialHistory(ctx).CheckCaller(); err != nil {
		return nil, err
	}
	return s.startExport(ctx, export.Request{Subject: export.Materials}, args.Format)
}

func (s *system) startExport(ctx context.Context, request export.Request, format string) (*exportJob, error) {
	scopeOf(ctx).settled = false // an earlier field of this request may have started one
	s.settle(ctx)
	request.Format = tabular.Format(strings.ToLower(format))
	id, err := exports.Start(ctx, s.Dependencies, request)
	if err != nil {
		return nil, err
	}
	return &exportJob{&query.Job{Job: domain.Job{ID: id, State: domain.Created}}}, nil
}

func (s *system) cancelExport(ctx context.Context, args struct{ ID string }) (*exportJob, error) {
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

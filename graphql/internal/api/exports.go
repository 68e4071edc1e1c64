package api

import (
	"context"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/cluster/lease"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/export"
	"github.com/jobledger/jobledger/processors/export/tabular"
	"github.com/jobledger/jobledger/projections/query"
)

// maxOpenExports is how many exports one caller may have under way.
const maxOpenExports = 5

type exportJob struct{ job job }

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.export", auth.Read, s.findExport)
	exec.Root(r, "Mutation.exportJobs", auth.Read, s.exportJobs)
	exec.Root(r, "Mutation.exportMaterials", auth.Read, s.exportMaterials)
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
})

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
	if err := s.requireMaterials(auth.PrincipalOf(ctx)); err != nil {
		return nil, err
	}
	return s.startExport(ctx, export.Request{Subject: export.Materials}, args.Format)
}

func (s *system) startExport(ctx context.Context, request export.Request, format string) (*exportJob, error) {
	ctx, cancel := promptly(ctx)
	defer cancel()
	if err := s.checkOpenExports(ctx); err != nil {
		return nil, err
	}
	request.Format, request.Types = tabular.Format(strings.ToLower(format)), auth.PrincipalOf(ctx).Types
	request.Summaries = !auth.PrincipalOf(ctx).Can(auth.ReadContent)
	data, err := json.Marshal(request, jsontext.AllowInvalidUTF8(true))
	if err != nil {
		return nil, exec.Errorf(exec.BadInput, "the filter cannot be recorded: %v", err)
	}
	trusted := *s.Dependencies
	trusted.Catalog = exportCatalog{trusted.Catalog}
	receipt, err := commands.NewIntake(&trusted).Submit(ctx, requestOf(ctx, ""), []intake.Submission{
		{Type: export.TypeName, Payload: processors.Payload{ContentType: "application/json", Data: data}},
	})
	if err != nil {
		return nil, unanswered(ctx, err)
	}
	return &exportJob{&query.Job{Job: domain.Job{ID: receipt.Jobs[0].ID, State: domain.Created}}}, nil
}

// exportCatalog has the export type without its refusal of all submissions.
type exportCatalog struct{ intake.Catalog }

func (c exportCatalog) Type(name string) (processors.Type, bool) {
	_, known := c.Catalog.Type(name)
	return processors.Type{Name: name}, known
}

func (s *system) checkOpenExports(ctx context.Context) error {
	scopeOf(ctx).settled = false // an earlier field of this request may have started one
	s.settle(ctx)
	underWay := []domain.State{domain.Created, domain.Queued, domain.Dispatched, domain.Running, domain.Retrying}
	page, err := s.Reads.Jobs(ctx, domain.JobFilter{Type: export.TypeName, States: underWay}, query.Paging{First: query.MaxPage})
	open := 0
	for _, j := range page.Items {
		if j.Actor == auth.PrincipalOf(ctx).Name {
			open++
		}
	}
	if open >= maxOpenExports {
		return exec.Errorf(exec.LimitExceeded, "you have %d exports under way, which is the limit. Wait for one, or cancel it", open)
	}
	return err
}

// cancelExport archives too, so that a cancelled export neither counts as stalled nor is restarted.
func (s *system) cancelExport(ctx context.Context, args struct{ ID string }) (*exportJob, error) {
	found, err := s.findExport(ctx, args)
	if err != nil {
		return nil, err
	}
	if found == nil {
		return nil, exec.Errorf(exec.NotFound, "there is no export %.60q", args.ID)
	}
	if caller := auth.PrincipalOf(ctx); caller.Name != found.job.Actor {
		if err := caller.Require(auth.Repair); err != nil {
			return nil, err
		}
	}
	order := commands.Order{Request: requestOf(ctx, "the export was cancelled"), Selection: domain.Selection{IDs: []uuid.UUID{found.job.ID}}}
	// A caller who is limited to job types sees this one job of the export type.
	canceller := auth.PrincipalOf(ctx)
	canceller.Types = []string{export.TypeName}
	permitted := auth.WithPrincipal(ctx, canceller)
	if _, err := s.Commands.Archive(permitted, order); err != nil {
		return nil, err
	}
	if _, err := s.Commands.Cancel(permitted, order); err != nil {
		return nil, err
	}
	scopeOf(ctx).settled = false
	return s.findExport(ctx, args)
}

package api

import (
	"context"
	"time"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
	"github.com/jobledger/jobledger/processors/matmas/replay"
	"github.com/jobledger/jobledger/projections/query"
)

func (s *system) addMaterials(r *exec.Registry) {
	exec.Root(r, "Query.material", auth.Read, s.material)
	exec.Root(r, "Query.materials", auth.Read, s.materials)
	exec.Object[connection[*matmas.Material]](r, "MaterialConnection")
	exec.Object[*matmas.Material](r, "Material")
	exec.Field(r, "Material.description", func(_ context.Context, m *matmas.Material, args struct{ Language string }) (string, error) {
		return m.Description(args.Language), nil
	}).Costs(1)
	exec.Object[matmas.Description](r, "MaterialDescription")

	exec.Field(r, "Material.changes", s.materialChanges)
	exec.Object[connection[replay.Change]](r, "MaterialChangeConnection")
	exec.Object[replay.Change](r, "MaterialChange")
	exec.Object[matmas.Difference](r, "MaterialDifference")
}

func (s *system) material(ctx context.Context, args struct {
	Number string
	AsOf   *time.Time
},
) (*matmas.Material, error) {
	if err := s.materialHistory(ctx).CheckCaller(); err != nil {
		return nil, err
	}
	present, err := matmas.Find(ctx, s.Pool, args.Number)
	if err != nil || present == nil || args.AsOf == nil {
		return present, err
	}
	return s.materialHistory(ctx).AsOf(ctx, present, *args.AsOf)
}

func (s *system) materials(ctx context.Context, args struct {
	pageArgs
	Prefix string
},
) (connection[*matmas.Material], error) {
	if err := s.materialHistory(ctx).CheckCaller(); err != nil {
		return connection[*matmas.Material]{}, err
	}
	return paged(ctx, args.pageArgs, byName, func(ctx context.Context, paging query.Paging) (query.Page[*matmas.Material], error) {
		found, err := matmas.List(ctx, s.Pool, matmas.Page{
			After: paging.After, Prefix: idoc.MaterialNumber(args.Prefix), Limit: paging.First + 1, Reverse: paging.Reverse,
		})
		materials := make([]*matmas.Material, len(found))
		for i := range found {
			materials[i] = &found[i]
		}
		return query.NewPage(materials, paging.First, func(m *matmas.Material) string { return m.Number }), err
	}, nil)
}

func (s *system) materialChanges(ctx context.Context, m *matmas.Material, args struct {
	pageArgs
	WithTests bool
},
) (connection[replay.Change], error) {
	return paged(ctx, args.pageArgs, oldestFirst, func(ctx context.Context, paging query.Paging) (query.Page[replay.Change], error) {
		return s.materialHistory(ctx).Changes(ctx, m, paging, args.WithTests)
	}, nil)
}

func (s *system) materialHistory(ctx context.Context) replay.History {
	return replay.History{Reads: s.Reads, Blobs: s.Dependencies.Blobs, Type: s.Dependencies.Catalog.Type, Caller: auth.PrincipalOf(ctx)}
}

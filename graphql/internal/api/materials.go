package api

import (
	"context"
	"reflect"
	"slices"
	"time"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/idoc"
	"github.com/jobledger/jobledger/processors/matmas"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.material", auth.Read, s.material)
	exec.Root(r, "Query.materials", auth.Read, s.materials)
	exec.Object[connection[*matmas.Material]](r, "MaterialConnection")
	exec.Object[*matmas.Material](r, "Material")
	exec.Field(r, "Material.description", func(_ context.Context, m *matmas.Material, args struct{ Language string }) (string, error) {
		return m.Description(args.Language), nil
	}).Costs(1)
	exec.Object[matmas.Description](r, "MaterialDescription")

	exec.Field(r, "Material.changes", s.materialChanges)
	exec.Object[connection[materialChange]](r, "MaterialChangeConnection")
	exec.Object[materialChange](r, "MaterialChange")
	exec.Object[matmas.Difference](r, "MaterialDifference")
})

func (s *system) material(ctx context.Context, args struct {
	Number string
	AsOf   *time.Time
},
) (*matmas.Material, error) {
	if err := s.requireMaterials(auth.PrincipalOf(ctx)); err != nil {
		return nil, err
	}
	present, err := matmas.Find(ctx, s.Pool, args.Number)
	if err != nil || present == nil || args.AsOf == nil {
		return present, err
	}
	return s.materialAsOf(ctx, present, *args.AsOf)
}

func (s *system) materials(ctx context.Context, args struct {
	Prefix, After string
	First         int
},
) (connection[*matmas.Material], error) {
	if err := s.requireMaterials(auth.PrincipalOf(ctx)); err != nil {
		return connection[*matmas.Material]{}, err
	}
	asked := pageArgs{First: args.First, After: args.After}
	length := asked.paging().First
	found, err := matmas.List(ctx, s.Pool, matmas.Page{After: args.After, Prefix: idoc.MaterialNumber(args.Prefix), Limit: length + 1})
	materials := make([]*matmas.Material, len(found))
	for i := range found {
		materials[i] = &found[i]
	}
	return connect(cut(materials, length, func(m *matmas.Material) string { return m.Number }), asked, nil), err
}

// requireMaterials refuses a caller who sees none of the job types that write materials.
func (s *system) requireMaterials(caller auth.Principal) error {
	if slices.ContainsFunc(caller.Types, func(name string) bool {
		t, _ := s.Dependencies.Catalog.Type(name)
		return writesMaterials(t)
	}) {
		return nil
	}
	return caller.RequireAllTypes("read materials")
}

func writesMaterials(t processors.Type) bool {
	return reflect.TypeOf(t.Processor) == reflect.TypeOf(matmas.Type().Processor)
}

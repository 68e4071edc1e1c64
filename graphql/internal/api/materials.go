package api

import (
	"context"
	"reflect"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/processors/matmas"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Root(r, "Query.material", auth.Read, s.material)
	exec.Object[*matmas.Material](r, "Material")
	exec.Field(r, "Material.description", func(_ context.Context, m *matmas.Material, args struct{ Language string }) (string, error) {
		return m.Description(args.Language), nil
	}).Costs(1)
})

func (s *system) material(ctx context.Context, args struct{ Number string }) (*matmas.Material, error) {
	if err := s.requireMaterials(auth.PrincipalOf(ctx)); err != nil {
		return nil, err
	}
	return matmas.Find(ctx, s.Pool, args.Number)
}

// requireMaterials refuses a caller who sees none of the job types that write materials.
func (s *system) requireMaterials(caller auth.Principal) error {
	for _, name := range caller.Types {
		if t, _ := s.Commands.Catalog.Type(name); reflect.TypeOf(t.Processor) == reflect.TypeOf(matmas.Type().Processor) {
			return nil
		}
	}
	return caller.RequireAllTypes("read materials")
}

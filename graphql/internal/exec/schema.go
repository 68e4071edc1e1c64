package exec

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/graphql-go/graphql"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"

	"github.com/jobledger/jobledger/internal/auth"
)

// Schema is an executable schema. Its methods are safe for concurrent use.
type Schema struct {
	sdl        *ast.Schema
	registry   *Registry
	executable graphql.Schema
	logger     *slog.Logger
}

// Build joins the *.graphql files of a folder with their resolvers.
func Build(files fs.FS, r *Registry, logger *slog.Logger) (*Schema, error) {
	names, err := fs.Glob(files, "*.graphql")
	if err != nil {
		return nil, err
	}
	var sources []*ast.Source
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		sources = append(sources, &ast.Source{Name: name, Input: string(text)})
	}
	s := &Schema{registry: r, logger: logger}
	if s.sdl, err = gqlparser.LoadSchema(sources...); err != nil {
		return nil, err
	}
	delete(s.sdl.Directives, "defer")
	s.introspect(r)
	if err := s.check(); err != nil {
		return nil, err
	}
	return s, s.assemble()
}

// SDL prints the whole schema.
func (s *Schema) SDL() string {
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent("  ")).FormatSchema(s.sdl)
	return text.String()
}

func (s *Schema) types() []*ast.Definition {
	return slices.SortedFunc(maps.Values(s.sdl.Types), func(a, b *ast.Definition) int { return strings.Compare(a.Name, b.Name) })
}

func (s *Schema) isRoot(def *ast.Definition) bool {
	return def == s.sdl.Query || def == s.sdl.Mutation || def == s.sdl.Subscription
}

func isMeta(name string) bool { return strings.HasPrefix(name, "__") }

func (s *Schema) check() error {
	faults, unused := s.registry.faults, maps.Clone(s.registry.resolvers)
	for _, def := range s.types() {
		if def.IsAbstractType() {
			faults = append(faults, fmt.Errorf("%s: interfaces and unions are not supported", def.Name))
		}
		for _, field := range def.Fields {
			name := def.Name + "." + field.Name
			if field.Description == "" && !def.BuiltIn && !isMeta(field.Name) {
				faults = append(faults, fmt.Errorf("%s has no description", name))
			}
			if def.Kind != ast.Object {
				continue
			}
			delete(unused, name)
			if err := s.bind(def, field); err != nil {
				faults = append(faults, fmt.Errorf("%s %w", name, err))
			}
		}
	}
	for name := range unused {
		faults = append(faults, fmt.Errorf("%s has a resolver but is not in the schema", name))
	}
	return errors.Join(faults...)
}

func (s *Schema) bind(def *ast.Definition, field *ast.FieldDefinition) (err error) {
	name, source := def.Name+"."+field.Name, s.registry.objects[def.Name]
	if s.isRoot(def) {
		source = reflect.TypeFor[root]()
	}
	resolver := s.registry.resolvers[name]
	if resolver == nil {
		resolver = structResolver(source, field.Name)
	}
	switch {
	case resolver == nil:
		return errors.New("has no resolver")
	case resolver.source != source:
		return fmt.Errorf("is resolved on %v, but its object is %v", resolver.source, source)
	case s.isRoot(def) && !auth.Anonymous().Can(resolver.permission):
		return errors.New("declares no permission")
	}
	s.registry.resolvers[name] = resolver
	if err := s.checkInputs(resolver.args, argumentsOf(field.Arguments), map[reflect.Type]bool{}); err != nil {
		return err
	}
	resolver.convert, err = s.converter(resolver.result, field.Type)
	return err
}

// assemble makes the schema that graphql-go executes. It has no arguments, since
// the plan holds them, and no non-null types, since the writer spreads nulls.
func (s *Schema) assemble() (err error) {
	outputs := map[string]graphql.Output{
		"String": graphql.String, "Int": graphql.Int, "Float": graphql.Float, "Boolean": graphql.Boolean, "ID": graphql.ID,
	}
	var output func(t *ast.Type) graphql.Output
	output = func(t *ast.Type) graphql.Output {
		if t.Elem != nil {
			return graphql.NewList(output(t.Elem))
		}
		return outputs[t.NamedType]
	}
	for _, def := range s.types() {
		switch {
		case def.Kind == ast.Object:
			outputs[def.Name] = graphql.NewObject(graphql.ObjectConfig{Name: executableName(def.Name), Fields: graphql.FieldsThunk(func() graphql.Fields {
				fields := graphql.Fields{}
				for _, field := range def.Fields {
					fields[executableName(field.Name)] = &graphql.Field{Type: output(field.Type), Resolve: resolve}
				}
				return fields
			})})
		case def.IsLeafType() && outputs[def.Name] == nil:
			outputs[def.Name] = graphql.NewScalar(graphql.ScalarConfig{Name: executableName(def.Name), Serialize: func(v any) any { return v }})
		}
	}
	object := func(def *ast.Definition) (object *graphql.Object) {
		if def != nil {
			object, _ = outputs[def.Name].(*graphql.Object)
		}
		return object
	}
	s.executable, err = graphql.NewSchema(graphql.SchemaConfig{
		Query: object(s.sdl.Query), Mutation: object(s.sdl.Mutation), Subscription: object(s.sdl.Subscription),
	})
	return err
}

// executableName keeps our introspection apart from that of graphql-go.
func executableName(name string) string {
	if isMeta(name) {
		return "meta" + name
	}
	return name
}

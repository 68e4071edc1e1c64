package exec

import (
	"context"
	"maps"
	"slices"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/internal/auth"
)

type deprecatedArgs struct{ IncludeDeprecated bool }

// introspect answers from the SDL. graphql-go's own introspection has no stable
// order, prints defaults wrongly and lacks the fields that today's clients ask for.
func (s *Schema) introspect(r *Registry) {
	Root(r, s.sdl.Query.Name+".__schema", auth.Identify, func(context.Context, None) (*ast.Schema, error) { return s.sdl, nil })
	Root(r, s.sdl.Query.Name+".__type", auth.Identify, func(_ context.Context, args struct{ Name string }) (*ast.Type, error) {
		return named(s.sdl.Types[args.Name]), nil
	})

	Object[*ast.Schema](r, "__Schema")
	Get(r, "__Schema.queryType", func(sdl *ast.Schema) *ast.Type { return named(sdl.Query) })
	Get(r, "__Schema.mutationType", func(sdl *ast.Schema) *ast.Type { return named(sdl.Mutation) })
	Get(r, "__Schema.subscriptionType", func(sdl *ast.Schema) *ast.Type { return named(sdl.Subscription) })
	Get(r, "__Schema.types", func(*ast.Schema) (types []*ast.Type) {
		for _, def := range s.types() {
			types = append(types, named(def))
		}
		return types
	})
	Get(r, "__Schema.directives", func(sdl *ast.Schema) (directives []*ast.DirectiveDefinition) {
		for _, name := range slices.Sorted(maps.Keys(sdl.Directives)) {
			directives = append(directives, sdl.Directives[name])
		}
		return directives
	})
	s.introspectTypes(r)

	Object[*ast.DirectiveDefinition](r, "__Directive")
	listOf(r, "__Directive.args", func(d *ast.DirectiveDefinition) ast.FieldList { return argumentsOf(d.Arguments) })
	listOf(r, "__Field.args", func(f *ast.FieldDefinition) ast.FieldList { return argumentsOf(f.Arguments) })
	for _, name := range []string{"__Field", "__InputValue", "__EnumValue"} {
		Object[*ast.FieldDefinition](r, name)
		Get(r, name+".isDeprecated", deprecated)
		Get(r, name+".deprecationReason", func(f *ast.FieldDefinition) string {
			if !deprecated(f) {
				return ""
			}
			if reason := f.Directives.ForName("deprecated").Arguments.ForName("reason"); reason != nil {
				return reason.Value.Raw
			}
			return "No longer supported"
		})
	}
	Get(r, "__InputValue.defaultValue", func(f *ast.FieldDefinition) string {
		if f.DefaultValue == nil {
			return ""
		}
		return f.DefaultValue.String()
	})
}

func (s *Schema) introspectTypes(r *Registry) {
	// definition returns an empty one for a list or non-null type.
	definition := func(t *ast.Type) *ast.Definition {
		switch {
		case t.NonNull:
			return &ast.Definition{Kind: "NON_NULL"}
		case t.Elem != nil:
			return &ast.Definition{Kind: "LIST"}
		}
		return s.sdl.Types[t.NamedType]
	}
	Object[*ast.Type](r, "__Type")
	Get(r, "__Type.kind", func(t *ast.Type) ast.DefinitionKind { return definition(t).Kind })
	Get(r, "__Type.name", func(t *ast.Type) string { return definition(t).Name })
	Get(r, "__Type.description", func(t *ast.Type) string { return definition(t).Description })
	Get(r, "__Type.possibleTypes", func(*ast.Type) []*ast.Type { return nil })
	Get(r, "__Type.specifiedByURL", func(t *ast.Type) string {
		if d := definition(t).Directives.ForName("specifiedBy"); d != nil {
			return d.Arguments.ForName("url").Value.Raw
		}
		return ""
	})
	Get(r, "__Type.isOneOf", func(t *ast.Type) *bool {
		if definition(t).Kind != ast.InputObject {
			return nil
		}
		return new(definition(t).Directives.ForName("oneOf") != nil)
	})
	Get(r, "__Type.interfaces", func(t *ast.Type) []*ast.Type {
		if definition(t).Kind != ast.Object {
			return nil
		}
		return []*ast.Type{}
	})
	Get(r, "__Type.ofType", func(t *ast.Type) *ast.Type {
		if t.NonNull {
			return &ast.Type{NamedType: t.NamedType, Elem: t.Elem}
		}
		return t.Elem
	})
	for field, kind := range map[string]ast.DefinitionKind{"__Type.fields": ast.Object, "__Type.inputFields": ast.InputObject} {
		listOf(r, field, func(t *ast.Type) ast.FieldList {
			if definition(t).Kind != kind {
				return nil
			}
			return definition(t).Fields
		})
	}
	listOf(r, "__Type.enumValues", func(t *ast.Type) (values ast.FieldList) {
		for _, v := range definition(t).EnumValues {
			values = append(values, &ast.FieldDefinition{Name: v.Name, Description: v.Description, Directives: v.Directives})
		}
		return values
	})
}

func named(def *ast.Definition) *ast.Type {
	if def == nil {
		return nil
	}
	return &ast.Type{NamedType: def.Name}
}

func deprecated(f *ast.FieldDefinition) bool { return f.Directives.ForName("deprecated") != nil }

func listOf[S any](r *Registry, field string, list func(S) ast.FieldList) {
	Field(r, field, func(_ context.Context, source S, args deprecatedArgs) (ast.FieldList, error) {
		return slices.DeleteFunc(slices.Clone(list(source)), func(f *ast.FieldDefinition) bool {
			return isMeta(f.Name) || deprecated(f) && !args.IncludeDeprecated
		}), nil
	}).Costs(plainCost)
}

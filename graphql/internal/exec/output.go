package exec

import (
	"context"
	"fmt"
	"go/token"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/google/uuid"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// converter turns a resolver's result into nil, a JSON value, an object's Go value, or a list of those.
type converter func(reflect.Value) any

func structField(t reflect.Type, name string) (reflect.StructField, bool) {
	if t == nil || t.Kind() != reflect.Struct {
		return reflect.StructField{}, false
	}
	return t.FieldByNameFunc(func(goName string) bool { return strings.EqualFold(goName, name) && token.IsExported(goName) })
}

func structResolver(source reflect.Type, name string) *Resolver {
	object := source
	if source != nil && source.Kind() == reflect.Pointer {
		object = source.Elem()
	}
	field, found := structField(object, name)
	if !found {
		return nil
	}
	return &Resolver{
		source: source, args: reflect.TypeFor[None](), result: field.Type, cost: plainCost,
		one: func(_ context.Context, source, _ any) (any, error) {
			return reflect.Indirect(reflect.ValueOf(source)).FieldByIndex(field.Index).Interface(), nil
		},
	}
}

func (s *Schema) converter(goType reflect.Type, t *ast.Type) (converter, error) {
	switch {
	case t.Elem == nil && goType == s.registry.objects[t.NamedType]:
		return func(v reflect.Value) any {
			if v.Kind() == reflect.Pointer && v.IsNil() {
				return nil
			}
			return v.Interface()
		}, nil
	case goType.Kind() == reflect.Pointer:
		inner, err := s.converter(goType.Elem(), &ast.Type{NamedType: t.NamedType, Elem: t.Elem, NonNull: true})
		return func(v reflect.Value) any {
			if v.IsNil() {
				return nil
			}
			return inner(v.Elem())
		}, err
	case t.Elem != nil && goType.Kind() == reflect.Slice:
		inner, err := s.converter(goType.Elem(), t.Elem)
		return func(v reflect.Value) any {
			if v.IsNil() && !t.NonNull {
				return nil
			}
			items := make([]any, v.Len())
			for i := range items {
				items[i] = inner(v.Index(i))
			}
			return items
		}, err
	case t.Elem == nil:
		if leaf := leafConverter(goType, s.sdl.Types[t.NamedType]); leaf != nil {
			zeroIsNull := !t.NonNull && !slices.Contains([]string{"Int", "Count", "Float", "Boolean"}, t.NamedType) || t.NamedType == "JSON"
			return func(v reflect.Value) any {
				if zeroIsNull && v.IsZero() {
					return nil
				}
				return leaf(v)
			}, nil
		}
	}
	return nil, fmt.Errorf("gives %v, which cannot stand for %v", goType, t)
}

func is[T any](t reflect.Type) bool { return t == reflect.TypeFor[T]() }

// leafConverter returns nil if the types do not fit. A converter panics on a value
// that its GraphQL type cannot hold, which the client sees as an internal error.
func leafConverter(t reflect.Type, def *ast.Definition) converter {
	whole := t.Kind() == reflect.Int || t.Kind() == reflect.Int32 || t.Kind() == reflect.Int64
	switch name := def.Name; {
	case def.Kind == ast.Enum && t.Kind() == reflect.String:
		return func(v reflect.Value) any { return fitting(v.String(), def.EnumValues.ForName(v.String()) != nil, name) }
	case (name == "String" || name == "ID") && t.Kind() == reflect.String:
		return func(v reflect.Value) any { return v.String() }
	case name == "ID" && is[uuid.UUID](t), name == "Position" && is[query.Mark](t):
		return func(v reflect.Value) any { return fmt.Sprint(v.Interface()) }
	case name == "Position" && is[domain.Position](t):
		return func(v reflect.Value) any { return strconv.FormatUint(v.Uint(), 10) }
	case name == "Int" && whole:
		return func(v reflect.Value) any { return fitting(v.Int(), v.Int() == int64(int32(v.Int())), name) }
	case name == "Count" && whole:
		return func(v reflect.Value) any { return v.Int() }
	case name == "Float" && t.Kind() == reflect.Float64:
		return func(v reflect.Value) any { return fitting(v.Float(), math.Abs(v.Float()) <= math.MaxFloat64, name) }
	case name == "Boolean" && t.Kind() == reflect.Bool:
		return func(v reflect.Value) any { return v.Bool() }
	case name == "Time" && is[time.Time](t):
		return func(v reflect.Value) any { return v.Interface().(time.Time).UTC().Format(time.RFC3339Nano) }
	case name == "JSON" && is[jsontext.Value](t):
		return func(v reflect.Value) any { return fitting(v.Interface(), jsontext.Value(v.Bytes()).IsValid(), name) }
	}
	return nil
}

func fitting(value any, fits bool, typeName string) any {
	if !fits {
		panic(fmt.Sprintf("a resolver gave a %T that does not fit into %s", value, typeName))
	}
	return value
}

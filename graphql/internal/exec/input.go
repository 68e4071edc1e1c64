package exec

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/projections/query"
)

// argumentsOf lets a field's arguments be treated as the fields of an input object.
func argumentsOf(arguments ast.ArgumentDefinitionList) (fields ast.FieldList) {
	for _, a := range arguments {
		fields = append(fields, &ast.FieldDefinition{Name: a.Name, Description: a.Description, Type: a.Type, DefaultValue: a.DefaultValue, Directives: a.Directives})
	}
	return fields
}

// checkInputs says why a struct cannot hold some input fields.
func (s *Schema) checkInputs(goType reflect.Type, fields ast.FieldList, seen map[reflect.Type]bool) error {
	if seen[goType] {
		return nil
	}
	seen[goType] = true
	defer delete(seen, goType)
	for _, field := range fields {
		goField, found := structField(goType, field.Name)
		if !found {
			return fmt.Errorf("takes %s, for which %v has no field", field.Name, goType)
		}
		if err := s.checkInput(goField.Type, field.Type, seen); err != nil {
			return err
		}
	}
	return nil
}

func (s *Schema) checkInput(goType reflect.Type, t *ast.Type, seen map[reflect.Type]bool) error {
	def, kind := s.sdl.Types[t.Name()], goType.Kind()
	switch {
	case kind == reflect.Pointer:
		return s.checkInput(goType.Elem(), t, seen)
	case t.Elem != nil && kind == reflect.Slice:
		return s.checkInput(goType.Elem(), t.Elem, seen)
	case t.Elem != nil:
	case def.Kind == ast.InputObject:
		return s.checkInputs(goType, def.Fields, seen)
	case kind == reflect.String && (def.Kind == ast.Enum || def.Name == "String" || def.Name == "ID"),
		def.Name == "String" && is[[]byte](goType), def.Name == "Int" && kind == reflect.Int, def.Name == "Count" && kind == reflect.Int64,
		def.Name == "Float" && kind == reflect.Float64, def.Name == "Boolean" && kind == reflect.Bool,
		def.Name == "Time" && is[time.Time](goType), def.Name == "ID" && is[uuid.UUID](goType),
		def.Name == "Position" && (is[query.Mark](goType) || is[domain.Position](goType)):
		return nil
	}
	return fmt.Errorf("takes %v, which %v cannot hold", t, goType)
}

// literal returns a value of the query in the form that it would have among the variables.
func literal(v *ast.Value, variables map[string]any) any {
	if v == nil {
		return nil
	}
	switch v.Kind {
	case ast.Variable:
		return variables[v.Raw]
	case ast.IntValue, ast.FloatValue:
		return json.Number(v.Raw)
	case ast.BooleanValue:
		return v.Raw == "true"
	case ast.NullValue:
		return nil
	case ast.ListValue:
		items := make([]any, len(v.Children))
		for i, child := range v.Children {
			items[i] = literal(child.Value, variables)
		}
		return items
	case ast.ObjectValue:
		fields := map[string]any{}
		for _, child := range v.Children {
			fields[child.Name] = literal(child.Value, variables)
		}
		return fields
	}
	return v.Raw
}

// coerce checks a JSON value against a type, and guesses at nothing.
func (s *Schema) coerce(value any, t *ast.Type, path string) (any, *Error) {
	if value == nil {
		if t.NonNull {
			return nil, Errorf(BadInput, "%s is missing or null; it must be %v", path, t)
		}
		return nil, nil
	}
	if t.Elem != nil {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		coerced := make([]any, len(items))
		for i, item := range items {
			var err *Error
			if coerced[i], err = s.coerce(item, t.Elem, path+"["+strconv.Itoa(i)+"]"); err != nil {
				return nil, err
			}
		}
		return coerced, nil
	}
	def := s.sdl.Types[t.NamedType]
	if fields, isObject := value.(map[string]any); isObject && def.Kind == ast.InputObject {
		return s.coerceFields(fields, def.Fields, path+".")
	}
	coerced, fits, expected := coerceLeaf(value, def)
	if !fits {
		shown, _ := json.Marshal(value)
		return nil, Errorf(BadInput, "%s is %.80s; it must be %s", path, shown, expected)
	}
	return coerced, nil
}

func (s *Schema) coerceFields(given map[string]any, fields ast.FieldList, prefix string) (map[string]any, *Error) {
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if fields.ForName(name) == nil {
			return nil, Errorf(BadInput, "there is no field %s%.80s", prefix, name)
		}
	}
	coerced := make(map[string]any, len(given))
	for _, field := range fields {
		value := given[field.Name]
		if value == nil {
			value = literal(field.DefaultValue, nil)
		}
		value, err := s.coerce(value, field.Type, prefix+field.Name)
		if err != nil {
			return nil, err
		}
		if value != nil {
			coerced[field.Name] = value
		}
	}
	return coerced, nil
}

func coerceLeaf(value any, def *ast.Definition) (coerced any, fits bool, expected string) {
	text, isText := value.(string)
	number, _ := value.(json.Number)
	float, err := number.Float64()
	isNumber := err == nil
	isWhole := isNumber && float == math.Trunc(float) && math.Abs(float) < 1<<53
	switch def.Name {
	case "String":
		return text, isText, "a string"
	case "ID":
		if isWhole {
			return number.String(), true, ""
		}
		return text, isText, "an id"
	case "Int":
		return int(float), isWhole && float >= math.MinInt32 && float <= math.MaxInt32, "a whole number of at most 32 bits"
	case "Count":
		return int64(float), isWhole, "a whole number"
	case "Float":
		return float, isNumber, "a number"
	case "Boolean":
		_, isBool := value.(bool)
		return value, isBool, "true or false"
	case "Time":
		at, err := time.Parse(time.RFC3339Nano, text)
		return at, err == nil, "a time with its zone, such as 2030-01-31T08:00:00Z"
	case "Position":
		mark, err := query.ParseMark(text)
		return mark, err == nil, "a position that an earlier answer gave"
	}
	if def.Kind != ast.Enum {
		return nil, false, "an object of type " + def.Name
	}
	names := make([]string, len(def.EnumValues))
	for i, v := range def.EnumValues {
		names[i] = v.Name
	}
	return text, slices.Contains(names, text), "one of " + strings.Join(names, ", ")
}

// assign stores a coerced value. Only a []byte takes a NUL, since PostgreSQL's text cannot.
func assign(target reflect.Value, value any, name string) *Error {
	if value == nil {
		return nil
	}
	for target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch value := value.(type) {
	case map[string]any:
		for name, item := range value {
			field, _ := structField(target.Type(), name)
			if err := assign(target.FieldByIndex(field.Index), item, name); err != nil {
				return err
			}
		}
		return nil
	case []any:
		target.Set(reflect.MakeSlice(target.Type(), len(value), len(value)))
		for i, item := range value {
			if err := assign(target.Index(i), item, name); err != nil {
				return err
			}
		}
		return nil
	case query.Mark:
		if is[domain.Position](target.Type()) { // what is after an event includes the rest of its commit
			target.SetUint(uint64(value.Resume()))
			return nil
		}
	case string:
		if is[uuid.UUID](target.Type()) {
			id, err := uuid.Parse(strings.TrimSpace(value))
			if err != nil {
				return Errorf(BadInput, "%s has %.60q, which is not a job's whole id, a UUID", name, value)
			}
			target.Set(reflect.ValueOf(id))
			return nil
		}
		if at := strings.IndexByte(value, 0); at >= 0 && target.Kind() == reflect.String {
			return Errorf(BadInput, "%s has the control character U+0000 at byte %d", name, at+1)
		}
	}
	target.Set(reflect.ValueOf(value).Convert(target.Type()))
	return nil
}

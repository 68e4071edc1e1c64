package api_test

import (
	"fmt"
	"go/types"
	"path"
	"slices"
	"strings"
)

func isOurs(path string) bool     { return path == module || strings.HasPrefix(path, module+"/") }
func isInternal(path string) bool { return strings.Contains(path+"/", "/internal/") }

func shortPath(importPath string) string {
	if importPath == module {
		return path.Base(module)
	}
	return strings.TrimPrefix(importPath, module+"/")
}

func importPath(short string) string {
	if short == path.Base(module) {
		return module
	}
	return module + "/" + short
}

// listing is a package's API, one self-contained line for each thing that a program can rely on.
type listing struct {
	pkg   *types.Package
	lines []string
}

func describe(pkg *types.Package) []string {
	l := &listing{pkg: pkg}
	for _, name := range pkg.Scope().Names() {
		object := pkg.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		switch object := object.(type) {
		case *types.Const:
			l.add("const %s %s = %s", name, l.spell(object.Type()), object.Val().ExactString())
		case *types.Var:
			l.add("var %s %s", name, l.spell(object.Type()))
		case *types.Func:
			l.add("func %s%s", name, l.signature(object.Signature()))
		case *types.TypeName:
			l.addType(object)
		}
	}
	return l.lines
}

func (l *listing) add(format string, args ...any) {
	l.lines = append(l.lines, shortPath(l.pkg.Path())+": "+fmt.Sprintf(format, args...))
}

func (l *listing) addType(object *types.TypeName) {
	name, t := object.Name(), types.Unalias(object.Type())
	named, isNamed := t.(*types.Named)
	switch {
	case !object.IsAlias():
		l.add("type %s%s %s", name, l.typeParameters(named.TypeParams()), l.kind(t))
	case isNamed && named.Obj().Pkg() != nil && isInternal(named.Obj().Pkg().Path()):
		l.add("type %s = %s %s", name, l.spell(t), l.kind(t))
	default: // its members are listed, or promised, elsewhere
		l.add("type %s = %s", name, l.spell(t))
		return
	}
	for _, field := range fieldNames(t, map[types.Type]bool{}) {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, field)
		if v, ok := found.(*types.Var); ok {
			l.add("field %s.%s %s", name, field, l.spell(v.Type()))
		}
	}
	ofValue, all := types.NewMethodSet(t), types.NewMethodSet(types.NewPointer(t))
	if types.IsInterface(t) {
		all = ofValue
	}
	for selection := range all.Methods() {
		method, receiver := selection.Obj(), name
		if ofValue.Lookup(method.Pkg(), method.Name()) == nil {
			receiver = "*" + name
		}
		if method.Exported() {
			l.add("method (%s) %s%s", receiver, method.Name(), l.signature(method.Type().(*types.Signature)))
		}
	}
}

// fieldNames returns a struct's exported fields, promoted ones too.
func fieldNames(t types.Type, seen map[types.Type]bool) (names []string) {
	if pointer, ok := t.(*types.Pointer); ok {
		t = pointer.Elem()
	}
	fields, ok := t.Underlying().(*types.Struct)
	if !ok || seen[t] {
		return nil
	}
	seen[t] = true
	for field := range fields.Fields() {
		if field.Exported() {
			names = append(names, field.Name())
		}
		if field.Embedded() {
			names = append(names, fieldNames(field.Type(), seen)...)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func (l *listing) kind(t types.Type) string {
	switch t := t.Underlying().(type) {
	case *types.Struct:
		return "struct"
	case *types.Interface:
		for method := range t.Methods() {
			if !method.Exported() {
				return "interface, sealed"
			}
		}
		return "interface"
	default:
		return l.spell(t)
	}
}

func (l *listing) spell(t types.Type) string {
	if signature, ok := t.(*types.Signature); ok {
		return "func" + l.signature(signature)
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg == l.pkg {
			return ""
		}
		return shortPath(pkg.Path())
	})
}

// signature leaves out the parameters' names, which are free to change.
func (l *listing) signature(s *types.Signature) string {
	parameters, results := l.tuple(s.Params()), l.tuple(s.Results())
	if last := len(parameters) - 1; s.Variadic() {
		parameters[last] = "..." + strings.TrimPrefix(parameters[last], "[]")
	}
	text := l.typeParameters(s.TypeParams()) + "(" + strings.Join(parameters, ", ") + ")"
	if len(results) > 1 {
		return text + " (" + strings.Join(results, ", ") + ")"
	}
	return strings.Join(append([]string{text}, results...), " ")
}

func (l *listing) tuple(tuple *types.Tuple) (spelled []string) {
	for v := range tuple.Variables() {
		spelled = append(spelled, l.spell(v.Type()))
	}
	return spelled
}

func (l *listing) typeParameters(list *types.TypeParamList) string {
	if list.Len() == 0 {
		return ""
	}
	var spelled []string
	for p := range list.TypeParams() {
		spelled = append(spelled, p.Obj().Name()+" "+l.spell(p.Constraint()))
	}
	return "[" + strings.Join(spelled, ", ") + "]"
}

package jq

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/antchfx/xpath"
	"github.com/itchyny/gojq"
)

// rewriter prepares a parsed expression for the library, without changing what it means. It refuses
// what is not pure, has the input decoded where it is first read, and puts in the guards.
type rewriter struct {
	tables map[string]map[string]string

	enclosing []string // the functions whose definitions are being rewritten

	err           error // the first fault
	namesOutput   bool
	makesPatterns bool // a regular expression is not a literal
}

// impure gives what each function or variable would use beside the job and the tables.
var impure = map[string]string{
	"now": "the clock", "localtime": "the time zone", "strflocaltime": "the time zone",
	"env": "the environment", "$ENV": "the environment",
	"input": "further input", "inputs": "further input", "input_filename": "a file", "input_line_number": "a file",
	"debug": "standard error", "stderr": "standard error", "halt": "the process", "halt_error": "the process",
	"modulemeta": "modules", "get_search_list": "modules",
}

// Builtins are named with their number of arguments, as jq does.
var (
	// inputIgnorers pass their input to their arguments, and do not read it themselves.
	inputIgnorers = []string{
		"IN/2", "INDEX/2", "all/2", "any/2", "empty/0", "error/1", "first/1", "infinite/0", "isempty/1", "last/1",
		"limit/2", "nan/0", "nth/2", "pow/2", "range/1", "range/2", "range/3", "repeat/1", "skip/2",
	}
	patternTakers = []string{
		"capture/1", "capture/2", "gsub/2", "gsub/3", "match/1", "match/2", "scan/1", "scan/2",
		"split/2", "splits/1", "splits/2", "sub/2", "sub/3", "test/1", "test/2",
	}
	// firstMatchers stop at the first match, since they have no argument for flags.
	firstMatchers = []string{"capture/1", "match/1", "sub/2"}
)

// updateOperators gives the operator within each of +=, -=, *= and /=.
var updateOperators = map[gojq.Operator]gojq.Operator{
	gojq.OpUpdateAdd: gojq.OpAdd, gojq.OpUpdateSub: gojq.OpSub, gojq.OpUpdateMul: gojq.OpMul, gojq.OpUpdateDiv: gojq.OpDiv,
}

func signature(name string, arguments int) string { return name + "/" + strconv.Itoa(arguments) }

func (r *rewriter) refuse(err error) { r.err = cmp.Or(r.err, err) }

// query rewrites a query in place. Defined is the expression's own functions that are in scope.
func (r *rewriter) query(q *gojq.Query, defined []string) {
	if len(q.Imports) > 0 || q.Meta != nil {
		r.refuse(errors.New("modules cannot be used, since an expression must depend on the job and the tables alone"))
	}
	definitions := q.FuncDefs
	for _, definition := range definitions {
		function := signature(definition.Name, len(definition.Args))
		defined = append(slices.Clip(defined), function)
		inside := slices.Clone(defined)
		for _, parameter := range definition.Args {
			inside = append(inside, signature(strings.TrimPrefix(parameter, "$"), 0))
		}
		r.enclosing = append(r.enclosing, function)
		r.query(definition.Body, inside)
		r.enclosing = r.enclosing[:len(r.enclosing)-1]
	}
	q.FuncDefs = nil
	r.within(reflect.ValueOf(q).Elem(), defined)
	*q = *operation(*q)
	q.FuncDefs = definitions
}

// within rewrites every query and term within a part of the syntax tree.
func (r *rewriter) within(part reflect.Value, defined []string) {
	switch part.Kind() {
	case reflect.Struct:
		for i := range part.NumField() {
			r.within(part.Field(i), defined)
		}
	case reflect.Slice:
		for i := range part.Len() {
			r.within(part.Index(i), defined)
		}
	case reflect.Pointer:
		if part.IsNil() {
			return
		}
		switch node := part.Interface().(type) {
		case *gojq.Query:
			r.query(node, defined)
		case *gojq.Term:
			r.within(part.Elem(), defined)
			r.term(node, defined)
		case *gojq.ObjectKeyVal:
			spellOutVariable(node)
			r.within(part.Elem(), defined)
		case *gojq.String:
			r.within(part.Elem(), defined)
			guardInterpolations(node)
		default:
			r.within(part.Elem(), defined)
		}
	}
}

// spellOutVariable turns {$a} into {a: $a}, and {$a: 1} into {($a): 1}.
func spellOutVariable(entry *gojq.ObjectKeyVal) {
	name, isVariable := strings.CutPrefix(entry.Key, "$")
	switch {
	case isVariable && entry.Val == nil:
		entry.Key, entry.Val = name, call(entry.Key)
	case isVariable:
		entry.Key, entry.KeyQuery = "", call(entry.Key)
	}
}

func guardInterpolations(text *gojq.String) {
	for i, part := range text.Queries {
		if part.Term.Str == nil {
			text.Queries[i] = group(pipe(part, guarded(guardWhole)))
		}
	}
}

// operation returns a query whose operator is guarded.
func operation(q gojq.Query) *gojq.Query {
	switch q.Op {
	case gojq.OpEq, gojq.OpNe, gojq.OpGt, gojq.OpLt, gojq.OpGe, gojq.OpLe:
		if isScalar(q.Left) || isScalar(q.Right) {
			return &q
		}
		fallthrough
	case gojq.OpAdd, gojq.OpSub, gojq.OpMul, gojq.OpDiv:
		operands := call(operandsFunction, number(int(q.Op)), q.Left, q.Right)
		return group(pipe(operands, &gojq.Query{Left: item(0), Op: q.Op, Right: item(1)}))
	case gojq.OpUpdateAdd, gojq.OpUpdateSub, gojq.OpUpdateMul, gojq.OpUpdateDiv:
		// a += b is b as $x | a |= . + $x
		const operand = "$%operand"
		identity := &gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeIdentity}}
		update := operation(gojq.Query{Left: identity, Op: updateOperators[q.Op], Right: call(operand)})
		body := operation(gojq.Query{Left: q.Left, Op: gojq.OpModify, Right: update})
		return group(&gojq.Query{Left: q.Right, Patterns: []*gojq.Pattern{{Name: operand}}, Op: gojq.OpPipe, Right: body})
	case gojq.OpAssign, gojq.OpModify, gojq.OpUpdateMod, gojq.OpUpdateAlt:
		return group(pipe(call(decodeFunction), afterPaths(q.Left, &q)))
	}
	return &q
}

// afterPaths checks the paths that a query is going to set, and then runs it.
func afterPaths(paths, q *gojq.Query) *gojq.Query {
	check := pipe(call("path", paths), pipe(guarded(guardPath), call("empty")))
	return group(&gojq.Query{Left: group(check), Op: gojq.OpComma, Right: group(q)})
}

// term rewrites a term in place, after its parts.
func (r *rewriter) term(t *gojq.Term, defined []string) {
	bare := *t
	bare.SuffixList = nil
	q := &gojq.Query{Term: &bare}
	switch {
	case t.Type == gojq.TermTypeFunc && strings.HasPrefix(t.Func.Name, "$"):
		q = r.variable(t.Func.Name)
	case t.Type == gojq.TermTypeFunc && !slices.Contains(defined, signature(t.Func.Name, len(t.Func.Args))):
		q = r.builtin(t.Func.Name, t.Func.Args)
	case t.Type == gojq.TermTypeFunc && slices.Contains(r.enclosing, signature(t.Func.Name, len(t.Func.Args))):
		q = pipe(call(recursionFunction), q)
	case t.Type == gojq.TermTypeFormat && t.Str == nil:
		q = pipe(call(decodeFunction), pipe(guarded(guardWhole), q))
	case readsInput(t):
		q = pipe(call(decodeFunction), q)
	default:
		return
	}
	*t = gojq.Term{Type: gojq.TermTypeQuery, Query: q, SuffixList: t.SuffixList}
}

func readsInput(t *gojq.Term) bool {
	switch t.Type {
	case gojq.TermTypeIdentity, gojq.TermTypeRecurse, gojq.TermTypeIndex:
		return true
	case gojq.TermTypeIf:
		return t.If.Else == nil
	case gojq.TermTypeObject:
		return slices.ContainsFunc(t.Object.KeyVals, func(entry *gojq.ObjectKeyVal) bool { return entry.Val == nil })
	}
	return false
}

func (r *rewriter) checkName(name string) {
	if what, found := impure[name]; found {
		r.refuse(fmt.Errorf("%s cannot be used, since it uses %s. An expression must depend on the job and the tables alone", name, what))
	}
	if strings.HasPrefix(name, "_") {
		r.refuse(fmt.Errorf("%s is not defined", name))
	}
}

func (r *rewriter) variable(name string) *gojq.Query {
	r.checkName(name)
	r.namesOutput = r.namesOutput || name == "$output"
	if name == "$job" || name == "$output" {
		return pipe(call(name), call(decodeFunction))
	}
	return call(name)
}

func (r *rewriter) builtin(name string, args []*gojq.Query) *gojq.Query {
	r.checkName(name)
	function := signature(name, len(args))
	var written *gojq.Query // the first argument, without guards
	if len(args) > 0 {
		written = args[0]
		guardArguments(name, args)
	}
	if slices.Contains(patternTakers, function) && !isScalar(written) {
		r.makesPatterns = true
	}
	q, inputGuard := call(name, args...), guardedInputs[name]
	switch function {
	case "lookup/2", "lookup/3":
		r.checkTable(args[0])
		return call(lookupFunction, args...)
	case "xpath/1":
		r.checkXPath(written)
		return call(xpathFunction, args...)
	case "add/1":
		return pipe(&gojq.Query{Term: &gojq.Term{Type: gojq.TermTypeArray, Array: &gojq.Array{Query: args[0]}}}, r.builtin(name, nil))
	case "fromjson/0":
		q = call(fromJSONFunction)
	case "tonumber/0":
		q = pipe(call(digitsFunction), q)
	case "join/1":
		q = call(name, call(separatorFunction, args...))
	case "pick/1":
		q = afterPaths(args[0], q)
	case "split/2":
		inputGuard = guardMatch
	}
	if slices.Contains(inputIgnorers, function) {
		return q
	}
	if inputGuard != guardNone {
		q = pipe(guarded(inputGuard), q)
	}
	return pipe(call(decodeFunction), q)
}

// guardArguments puts guards on the arguments of a builtin that has some.
func guardArguments(name string, args []*gojq.Query) {
	function := signature(name, len(args))
	findsOne := slices.Contains(firstMatchers, function) && (len(args) > 1 || isScalar(args[0])) // a list may hold flags
	if g := guardedArguments[name]; g != guardNone {
		args[0] = pipe(args[0], guarded(g))
	}
	if function == "split/2" {
		args[0] = pipe(args[0], guarded(guardPattern))
	}
	if slices.Contains(patternTakers, function) && name != "test" && !findsOne {
		args[0] = call(patternFunction, args[0])
	}
	if name == "INDEX" { // it makes a text of each key
		last := len(args) - 1
		args[last] = pipe(args[last], guarded(guardWhole))
	}
}

func (r *rewriter) checkTable(argument *gojq.Query) {
	name, isLiteral := literalText(argument)
	if _, known := r.tables[name]; isLiteral && !known {
		r.refuse(unknownTable(strconv.Quote(name), r.tables))
	}
}

func (r *rewriter) checkXPath(argument *gojq.Query) {
	path, isLiteral := literalText(argument)
	if !isLiteral {
		return
	}
	if len(path) > maxPatternBytes {
		r.refuse(errLongPattern)
	} else if _, err := xpath.Compile(path); err != nil {
		r.refuse(fmt.Errorf("%q is not valid XPath: %w", path, err))
	}
}

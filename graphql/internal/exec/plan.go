package exec

import (
	"reflect"

	"github.com/go-json-experiment/json/jsontext"
	goast "github.com/graphql-go/graphql/language/ast"
	"github.com/vektah/gqlparser/v2/ast"
)

// Request is what a client asks, over any transport.
type Request struct {
	Query         string
	OperationName string
	Variables     jsontext.Value
}

// Operation is a request that has passed every check.
type Operation struct {
	Kind ast.Operation

	schema    *Schema
	variables map[string]any
	roots     []*step
	steps     map[*goast.Field]*step
	flat      bool // it is a subscription that executeFlat can answer
}

// step is one field of the answer, with fragments merged and arguments decoded.
type step struct {
	*ast.Field
	resolver   *Resolver // nil for __typename
	parentType string
	args       any
	children   []*step
	executable *goast.Field
}

// Prepare checks a request and plans its execution. It runs no resolver.
func (s *Schema) Prepare(request Request) (*Operation, []*Error) {
	doc, faults := s.parse(request.Query)
	if faults != nil {
		return nil, faults
	}
	operation, err := s.plan(doc, request)
	if err != nil {
		return nil, []*Error{err}
	}
	return operation, nil
}

func (s *Schema) plan(doc *ast.QueryDocument, request Request) (*Operation, *Error) {
	chosen := doc.Operations.ForName(request.OperationName)
	switch {
	case chosen == nil && request.OperationName != "":
		return nil, Errorf(ValidationFailed, "the query has no operation named %.100q", request.OperationName)
	case chosen == nil:
		return nil, Errorf(ValidationFailed, "the query has %d operations; it must have one, or operationName must choose one", len(doc.Operations))
	}
	given, err := readVariables(request.Variables)
	if err != nil {
		return nil, err
	}
	o := &Operation{Kind: chosen.Operation, schema: s, variables: map[string]any{}, steps: map[*goast.Field]*step{}}
	for _, variable := range chosen.VariableDefinitions {
		value := given[variable.Variable]
		if value == nil {
			value = literal(variable.DefaultValue, nil)
		}
		if _, err := s.coerce(value, variable.Type, "$"+variable.Variable); err != nil {
			return nil, err.at(variable.Position)
		}
		o.variables[variable.Variable] = value
	}
	p := planner{Operation: o}
	rootType := map[ast.Operation]*ast.Definition{ast.Query: s.sdl.Query, ast.Mutation: s.sdl.Mutation, ast.Subscription: s.sdl.Subscription}[o.Kind]
	o.roots, err = p.planSet(chosen.SelectionSet, rootType.Name, 1, 1)
	return o, err
}

type planner struct {
	*Operation
	cost           int
	argumentValues int
}

// planSet plans the fields of an object that may occur so many times. If it is a
// page, its lists have up to page items.
func (p *planner) planSet(set ast.SelectionSet, parentType string, times, page int) ([]*step, *Error) {
	var steps []*step
	merged := map[string]ast.SelectionSet{}
	for _, field := range p.flatten(nil, set) {
		if _, seen := merged[field.Alias]; !seen {
			steps = append(steps, &step{Field: field, parentType: parentType, resolver: p.schema.registry.resolvers[parentType+"."+field.Name]})
		}
		merged[field.Alias] = append(merged[field.Alias], field.SelectionSet...)
	}
	for _, st := range steps {
		if err := p.planStep(st, merged[st.Alias], times, page); err != nil {
			return nil, err
		}
	}
	return steps, nil
}

func (p *planner) planStep(st *step, below ast.SelectionSet, times, page int) *Error {
	cost := plainCost
	if st.resolver != nil {
		cost = st.resolver.cost
	}
	p.cost += times * cost
	if p.cost > MaxCost {
		return Errorf(LimitExceeded, "the query's cost is over the limit of %d. Ask for fewer fields, or for shorter pages with first", MaxCost).at(st.Position)
	}
	if st.resolver == nil {
		return nil
	}
	length, err := p.decodeArguments(st)
	if err != nil {
		return err.at(st.Position)
	}
	if st.Definition.Type.Elem != nil {
		times, length = times*max(page, length), 1
	}
	if st.children, err = p.planSet(below, st.Definition.Type.Name(), times, length); err != nil {
		return err
	}
	st.executable = goast.NewField(&goast.Field{
		Alias: goast.NewName(&goast.Name{Value: st.Alias}), Name: goast.NewName(&goast.Name{Value: executableName(st.Name)}),
		SelectionSet: executableSet(st.children), Loc: new(goast.Location), // mutations are sorted by it
	})
	p.steps[st.executable] = st
	return nil
}

// decodeArguments also gives the length of the field's page: its argument first or last, or 1 if it has none.
func (p *planner) decodeArguments(st *step) (length int, _ *Error) {
	given := map[string]any{}
	for _, argument := range st.Arguments {
		given[argument.Name] = literal(argument.Value, p.variables)
	}
	// One large variable may be used many times.
	p.argumentValues += weigh(given)
	if p.argumentValues > 2*MaxVariableTokens {
		return 0, Errorf(LimitExceeded, "with its variables filled in, the query's arguments are over the limit of %d values", 2*MaxVariableTokens)
	}
	values, err := p.schema.coerceFields(given, argumentsOf(st.Definition.Arguments), "")
	if err != nil {
		return 0, err
	}
	if st.Definition.Arguments.ForName("first") != nil {
		if length, err = pageLength(values); err != nil {
			return 0, err
		}
	}
	args := reflect.New(st.resolver.args).Elem()
	err = assign(args, values, "")
	st.args = args.Interface()
	return max(length, 1), err
}

// pageLength checks the arguments of a list, and fills in first or last if neither is given.
func pageLength(values map[string]any) (int, *Error) {
	backwards := values["last"] != nil || values["before"] != nil
	if backwards && (values["first"] != nil || values["after"] != nil) {
		return 0, Errorf(BadInput, "page forwards with first and after, or backwards with last and before, and not both ways at once")
	}
	name, goOn := "first", "pageInfo.endCursor with after"
	if backwards {
		name, goOn = "last", "pageInfo.startCursor with before"
	}
	length, asked := values[name].(int)
	switch {
	case !asked:
		length, values[name] = DefaultPage, DefaultPage
	case length < 0:
		return 0, Errorf(BadInput, "%s is %d; it cannot be negative", name, length)
	case length > MaxPage:
		return 0, Errorf(LimitExceeded, "%s is %d; the limit is %d. Go on from %s", name, length, MaxPage, goOn)
	}
	return length, nil
}

// weigh counts the values in a value, and a string once more for each 256 bytes.
func weigh(value any) int {
	weight := 1
	switch value := value.(type) {
	case string:
		weight += len(value) / 256
	case []any:
		for _, item := range value {
			weight += weigh(item)
		}
	case map[string]any:
		for _, item := range value {
			weight += weigh(item)
		}
	}
	return weight
}

// flatten writes fragments out. Without abstract types, every valid one applies.
func (o *Operation) flatten(fields []*ast.Field, set ast.SelectionSet) []*ast.Field {
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			if o.included(selection.Directives) {
				fields = append(fields, selection)
			}
		case *ast.InlineFragment:
			if o.included(selection.Directives) {
				fields = o.flatten(fields, selection.SelectionSet)
			}
		case *ast.FragmentSpread:
			if o.included(selection.Directives) {
				fields = o.flatten(fields, selection.Definition.SelectionSet)
			}
		}
	}
	return fields
}

func (o *Operation) included(directives ast.DirectiveList) bool {
	for name, excludes := range map[string]bool{"skip": true, "include": false} {
		if d := directives.ForName(name); d != nil && literal(d.Arguments.ForName("if").Value, o.variables) == excludes {
			return false
		}
	}
	return true
}

func executableSet(steps []*step) *goast.SelectionSet {
	set := goast.NewSelectionSet(nil)
	for _, st := range steps {
		if st.executable != nil {
			set.Selections = append(set.Selections, st.executable)
		}
	}
	return set
}

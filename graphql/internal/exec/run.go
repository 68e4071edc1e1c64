package exec

import (
	"context"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/graphql-go/graphql"
	goast "github.com/graphql-go/graphql/language/ast"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

// Response is the answer to a request. Data is absent if execution never began.
type Response struct {
	Errors []*Error       `json:"errors,omitempty"`
	Data   jsontext.Value `json:"data,omitzero"`
}

// run is one execution of an operation. Its resolvers are called one at a time.
type run struct {
	*Operation
	ctx     context.Context
	caller  auth.Principal
	reading *reading.Reading
	item    any // of a subscription
	waiting map[*step]*batch
	errors  []*Error
	values  int
	bytes   int
	halted  *Error // ends the whole run
}

// batch is the siblings that wait for one call of a resolver.
type batch struct {
	sources []any
	results []any
	err     *Error
}

func (o *Operation) answer(ctx context.Context, item any) Response {
	r := &run{Operation: o, ctx: ctx, item: item, caller: auth.PrincipalOf(ctx), reading: reading.Of(ctx), waiting: map[*step]*batch{}}
	data := map[string]any{}
	// One root field at a time: mutations go in order, and none follows a failure that nulls the answer.
	for _, st := range o.roots {
		if st.resolver == nil {
			continue
		}
		data[st.Alias] = r.execute(st)
		if data[st.Alias] == nil && st.Definition.Type.NonNull {
			return Response{Errors: r.explainNull(st, []any{st.Alias}), Data: jsontext.Value("null")}
		}
	}
	text, whole := r.appendObject(nil, o.roots, data, nil)
	if !whole || r.halted != nil {
		text = []byte("null")
	}
	return Response{Errors: r.errors, Data: text}
}

func (r *run) execute(st *step) any {
	if r.flat {
		return r.executeFlat(st)
	}
	operation := goast.NewOperationDefinition(&goast.OperationDefinition{Operation: string(r.Kind), SelectionSet: executableSet([]*step{st})})
	// It gets no context, since it would abandon its goroutine when that ends. The resolvers watch r.ctx.
	result := graphql.Execute(graphql.ExecuteParams{
		Schema: r.schema.executable, Root: r, AST: goast.NewDocument(&goast.Document{Definitions: []goast.Node{operation}}),
	})
	if result.HasErrors() {
		r.halt(r.internal(result.Errors[0].Message))
	}
	data, _ := result.Data.(map[string]any)
	return data[st.Alias]
}

// resolve serves every field. It keeps errors from graphql-go, which would lose their codes.
func resolve(p graphql.ResolveParams) (any, error) {
	r := p.Info.RootValue.(*run)
	st, source := r.steps[p.Info.FieldASTs[0]], p.Source
	if p.Info.Path.Prev == nil {
		source = root{r.item}
	}
	if st.resolver.one != nil {
		return r.resolveOne(st, p.Info.Path, source), nil
	}
	if r.waiting[st] == nil {
		r.waiting[st] = new(batch)
	}
	b, index := r.waiting[st], len(r.waiting[st].sources)
	b.sources = append(b.sources, source)
	return func() (any, error) {
		if r.waiting[st] == b {
			delete(r.waiting, st)
			b.err = r.call(st, func() (err error) {
				b.results, err = st.resolver.many(r.ctx, b.sources, st.args)
				return err
			})
		}
		if b.err != nil {
			return r.complete(st, p.Info.Path, nil, b.err), nil
		}
		return r.complete(st, p.Info.Path, b.results[index], nil), nil
	}, nil
}

func (r *run) resolveOne(st *step, path *graphql.ResponsePath, source any) any {
	var result any
	failure := r.call(st, func() (err error) {
		result, err = st.resolver.one(r.ctx, source, st.args)
		return err
	})
	return r.complete(st, path, result, failure)
}

func (r *run) call(st *step, resolver func() error) (failure *Error) {
	defer r.survive(&failure)
	if r.halted != nil {
		return r.halted
	}
	var err error
	if st.resolver.permission != "" {
		err = r.caller.Require(st.resolver.permission)
	}
	if err == nil && st.resolver.cost > plainCost {
		err = r.ctx.Err()
	}
	if err == nil {
		err = r.withholding(st, resolver)
	}
	if err != nil {
		return r.schema.Explain(r.ctx, err)
	}
	return nil
}

func (r *run) complete(st *step, path *graphql.ResponsePath, result any, failure *Error) (value any) {
	if failure == nil {
		func() {
			defer r.survive(&failure)
			value = st.resolver.convert(reflect.ValueOf(result))
		}()
	}
	if failure != nil {
		if failure != r.halted {
			r.report(failure, st, path.AsArray())
		}
		return nil
	}
	r.noteField(st, value)
	r.bytes += len(st.Alias)
	r.count(value)
	if r.values > MaxAnswerValues || r.bytes > MaxAnswerBytes {
		r.halt(Errorf(LimitExceeded, "the answer is over the limit of %d values or %d MiB. Ask for less", MaxAnswerValues, MaxAnswerBytes>>20))
		return nil
	}
	return value
}

func (r *run) count(value any) {
	r.values++
	switch value := value.(type) {
	case string:
		r.bytes += len(value)
	case jsontext.Value:
		r.bytes += len(value)
	case []any:
		for _, item := range value {
			r.count(item)
		}
	}
}

func (r *run) survive(failure **Error) {
	if cause := recover(); cause != nil {
		*failure = r.internal(fmt.Sprintf("%v\n%s", cause, debug.Stack()))
	}
}

func (r *run) internal(cause string) *Error {
	if len(r.errors) < 3 {
		r.schema.logger.Error("a GraphQL resolver is at fault", "cause", cause)
	}
	return Errorf(Internal, "the node met an internal error; its log has the cause")
}

func (r *run) halt(failure *Error) {
	if r.halted == nil {
		r.halted = failure
		r.errors = append(r.errors, failure)
	}
}

func (r *run) report(failure *Error, st *step, path []any) {
	if len(r.errors) < maxErrors {
		located := failure.at(st.Position)
		located.Path = slices.Clone(path)
		r.errors = append(r.errors, located)
	}
}

// explainNull makes sure that a null where none may be has an error.
func (r *run) explainNull(st *step, path []any) []*Error {
	explained := slices.ContainsFunc(r.errors, func(e *Error) bool { return slices.Equal(e.Path, path) })
	if !explained && r.halted == nil && len(r.errors) < maxErrors {
		r.report(r.internal(st.parentType+"."+st.Name+" is null"), st, path)
	}
	return r.errors
}

// appendObject writes fields in the query's order. It reports false if a non-null one is null.
func (r *run) appendObject(text []byte, steps []*step, object map[string]any, path []any) (_ []byte, whole bool) {
	text = append(text, '{')
	for i, st := range steps {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(appendString(text, st.Alias), ':')
		if st.resolver == nil {
			text = appendString(text, st.parentType)
			continue
		}
		text, whole = r.appendValue(text, st, st.Definition.Type, object[st.Alias], append(path, st.Alias))
		if !whole {
			return text, false
		}
	}
	return append(text, '}'), true
}

func (r *run) appendValue(text []byte, st *step, t *ast.Type, value any, path []any) (_ []byte, whole bool) {
	start := len(text)
	switch value := value.(type) {
	case nil:
		if t.NonNull {
			r.explainNull(st, path)
		}
	case map[string]any:
		text, whole = r.appendObject(text, st.children, value, path)
	case []any:
		text = append(text, '[')
		whole = true
		for i := 0; i < len(value) && whole; i++ {
			if i > 0 {
				text = append(text, ',')
			}
			text, whole = r.appendValue(text, st, t.Elem, value[i], append(path, i))
		}
		text = append(text, ']')
	case string:
		return appendString(text, value), true
	case jsontext.Value:
		return append(text, value...), true
	default: // a number or a boolean
		return fmt.Append(text, value), true
	}
	if whole {
		return text, true
	}
	return append(text[:start], "null"...), !t.NonNull
}

// appendString writes bytes that are not UTF-8 as U+FFFD, which is all that its error says.
func appendString(text []byte, s string) []byte {
	text, _ = jsontext.AppendQuote(text, s)
	return text
}

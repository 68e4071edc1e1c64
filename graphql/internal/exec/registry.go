// Package exec runs GraphQL operations against a schema written in SDL and
// resolvers written as typed Go functions.
//
// graphql-go never sees a client's text. A request is measured, then parsed and
// validated by gqlparser, coerced strictly and flattened into a plan. graphql-go
// executes that plan, and the answer is written in the query's order.
//
// Build refuses a schema in which a field lacks a description or a resolver, a
// root field lacks a permission, or a Go type does not fit its GraphQL type.
// Arguments arrive in a struct with one field per argument, named alike but for
// case. Null and absent both leave the zero value; a pointer tells them from a
// given zero. In a nullable result, an empty string and a zero time, id or
// position become null unless they are behind a pointer.
package exec

import (
	"context"
	"fmt"
	"reflect"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

// Registry gathers resolvers. Its zero value is empty.
type Registry struct {
	// Recorder records the answers that hold contents.
	Recorder *reading.Recorder

	objects   map[string]reflect.Type
	resolvers map[string]*Resolver
	faults    []error
}

// None is the arguments of a field that has none.
type None struct{}

// Resolver is what is known about one field.
type Resolver struct {
	source, args, result reflect.Type
	permission           auth.Permission
	cost                 int
	// Either one or many is set.
	one     func(ctx context.Context, source, args any) (any, error)
	many    func(ctx context.Context, sources []any, args any) ([]any, error)
	convert converter
	// open is set too for a field of Subscription.
	open func(ctx context.Context, args any, cursor string) (Source[any], error)
}

// Requires makes the field an error for callers without a permission.
func (r *Resolver) Requires(permission auth.Permission) *Resolver {
	r.permission = permission
	return r
}

// Costs sets what the field adds to a query's cost each time that it may be resolved.
func (r *Resolver) Costs(cost int) *Resolver {
	r.cost = cost
	return r
}

// The default costs.
const (
	plainCost = 1
	batchCost = 5
	queryCost = 200
	rootCost  = 2000
)

// Object says that values of the Go type S stand for a GraphQL type. A field
// without a resolver of its own is read from the struct field of the same name.
func Object[S any](r *Registry, name string) {
	if r.objects == nil {
		r.objects = map[string]reflect.Type{}
	}
	if r.objects[name] != nil {
		r.faults = append(r.faults, fmt.Errorf("%s has two Go types", name))
	}
	r.objects[name] = reflect.TypeFor[S]()
}

// Root resolves a field of Query or Mutation, such as "Query.job", for callers with a permission.
func Root[A, R any](r *Registry, field string, permission auth.Permission, resolve func(context.Context, A) (R, error)) *Resolver {
	return Field(r, field, func(ctx context.Context, _ root, args A) (R, error) { return resolve(ctx, args) }).
		Requires(permission).Costs(rootCost)
}

// root is the source of root fields. In a subscription, it holds the item that is being answered.
type root struct{ item any }

// Get resolves a field that can be read off its object.
func Get[S, R any](r *Registry, field string, get func(S) R) *Resolver {
	return Field(r, field, func(_ context.Context, source S, _ None) (R, error) { return get(source), nil }).Costs(plainCost)
}

// Field resolves a field for one object at a time. It is priced as a database
// query; prefer Batch for a field that appears in lists.
func Field[S, A, R any](r *Registry, field string, resolve func(context.Context, S, A) (R, error)) *Resolver {
	resolver := add[S, A, R](r, field, queryCost)
	resolver.one = func(ctx context.Context, source, args any) (any, error) { return resolve(ctx, source.(S), args.(A)) }
	return resolver
}

// Batch resolves a field for all sibling objects in one call, which gives one result for each, in order.
func Batch[S, A, R any](r *Registry, field string, resolve func(context.Context, []S, A) ([]R, error)) *Resolver {
	resolver := add[S, A, R](r, field, batchCost)
	resolver.many = func(ctx context.Context, sources []any, args any) ([]any, error) {
		typed := make([]S, len(sources))
		for i, source := range sources {
			typed[i] = source.(S)
		}
		results, err := resolve(ctx, typed, args.(A))
		if err != nil {
			return nil, err
		}
		if len(results) != len(sources) {
			panic(fmt.Sprintf("%s gave %d results for %d objects", field, len(results), len(sources)))
		}
		values := make([]any, len(results))
		for i, result := range results {
			values[i] = result
		}
		return values, nil
	}
	return resolver
}

func add[S, A, R any](r *Registry, field string, cost int) *Resolver {
	if r.resolvers == nil {
		r.resolvers = map[string]*Resolver{}
	}
	if r.resolvers[field] != nil {
		r.faults = append(r.faults, fmt.Errorf("%s has two resolvers", field))
	}
	r.resolvers[field] = &Resolver{source: reflect.TypeFor[S](), args: reflect.TypeFor[A](), result: reflect.TypeFor[R](), cost: cost}
	return r.resolvers[field]
}

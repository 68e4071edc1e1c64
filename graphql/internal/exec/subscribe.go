package exec

import (
	"context"

	"github.com/jobledger/jobledger/internal/auth"
)

// Source hands a subscription's items to emit, each with the cursor that resumes after it, until ctx ends or something fails.
type Source[R any] func(ctx context.Context, emit func(item R, cursor string) error) error

// Stream resolves a field of Subscription. Open checks the arguments and fixes where the stream
// starts. If it gets a cursor, that is the last one which the client has seen.
func Stream[A, R any](r *Registry, field string, permission auth.Permission, open func(ctx context.Context, args A, cursor string) (Source[R], error)) {
	resolver := Field(r, field, func(_ context.Context, source root, _ A) (R, error) { return source.item.(R), nil }).Requires(permission).Costs(plainCost)
	resolver.open = func(ctx context.Context, args any, cursor string) (Source[any], error) {
		source, err := open(ctx, args.(A), cursor)
		return func(ctx context.Context, emit func(any, string) error) error {
			return source(ctx, func(item R, cursor string) error { return emit(item, cursor) })
		}, err
	}
}

// Result is one item of a subscription. It gives the response for it.
type Result func(context.Context) Response

// Subscribe opens a subscription for the context's principal. Whatever is written once it has returned is in the stream.
func (o *Operation) Subscribe(ctx context.Context, cursor string) (Source[Result], *Error) {
	if len(o.roots) != 1 || o.roots[0].resolver == nil || o.roots[0].resolver.open == nil {
		return nil, Errorf(ValidationFailed, "a subscription must select exactly one field of Subscription")
	}
	st := o.roots[0]
	r := &run{Operation: o, ctx: ctx, caller: auth.PrincipalOf(ctx)}
	var source Source[any]
	if failure := r.call(st, func() (err error) {
		source, err = st.resolver.open(ctx, st.args, cursor)
		return err
	}); failure != nil {
		r.report(failure, st, []any{st.Alias})
		return nil, r.errors[0]
	}
	return func(ctx context.Context, emit func(Result, string) error) (err error) {
		var failure *Error
		defer func() {
			if failure != nil {
				err = failure
			}
		}()
		defer r.survive(&failure)
		return source(ctx, func(item any, cursor string) error {
			return emit(func(ctx context.Context) Response { return o.answer(ctx, item) }, cursor)
		})
	}, nil
}

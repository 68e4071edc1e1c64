package exec

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/graphql-go/graphql"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// Message is the response for one item of a subscription.
type Message struct {
	Cursor string // resumes after the item
	JSON   []byte // may be shared with other subscribers, and so must not be changed
}

// Form is the same for subscribers who select the same fields with the same rights.
// They get the same response for the same item, so a field of an item must depend on no more of the caller than role and types.
type Form [sha256.Size]byte

// Selection is how much of an object a subscription selects.
type Selection int

// The selections, from the cheapest.
const (
	Unselected Selection = iota
	Plain                // only fields that are read off the object
	WithReads            // also fields that ask the database
)

// Sink is where a subscription's items go.
type Sink[R any] struct {
	Form Form
	// Selects says what is selected of one of the item's fields.
	Selects func(field string) Selection
	// Encode returns the response for an item. One that has errors or contents is personal, and not for others to share.
	Encode func(ctx context.Context, item R) (response []byte, personal bool, _ error)
	// Send writes messages to the client. It does not keep the slice.
	Send func([]Message) error
}

// Source hands a subscription's items to a sink until ctx ends or something fails.
type Source[R any] func(ctx context.Context, sink Sink[R]) error

// Stream resolves a field of Subscription. Open checks the arguments and fixes where the stream
// starts. If it gets a cursor, that is the last one which the client has seen.
func Stream[A, R any](r *Registry, field string, permission auth.Permission, open func(ctx context.Context, args A, cursor string) (Source[R], error)) {
	resolver := Field(r, field, func(_ context.Context, source root, _ A) (R, error) { return source.item.(R), nil }).Requires(permission).Costs(plainCost)
	resolver.open = func(ctx context.Context, args any, cursor string) (Source[any], error) {
		source, err := open(ctx, args.(A), cursor)
		return func(ctx context.Context, sink Sink[any]) error {
			encode := func(ctx context.Context, item R) ([]byte, bool, error) { return sink.Encode(ctx, item) }
			return source(ctx, Sink[R]{Form: sink.Form, Selects: sink.Selects, Encode: encode, Send: sink.Send})
		}, err
	}
}

// Client is a transport's part in a subscription.
type Client struct {
	// Begin returns the context in which one item is answered.
	Begin func(context.Context) (context.Context, context.CancelFunc)
	Send  func([]Message) error
}

// Subscription serves a client until ctx ends or something fails.
type Subscription func(ctx context.Context, client Client) error

// Subscribe opens a subscription for the context's principal. Whatever is written once it has returned is in the stream.
func (o *Operation) Subscribe(ctx context.Context, cursor string) (Subscription, *Error) {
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
	o.flat = isFlat(st)
	return func(ctx context.Context, client Client) (err error) {
		var failure *Error
		defer func() {
			if failure != nil {
				err = failure
			}
		}()
		defer r.survive(&failure)
		return source(ctx, Sink[any]{Form: o.form(r.caller), Selects: st.selects, Encode: o.encoder(client), Send: client.Send})
	}, nil
}

func (o *Operation) encoder(client Client) func(context.Context, any) ([]byte, bool, error) {
	return func(ctx context.Context, item any) ([]byte, bool, error) {
		one, cancel := client.Begin(ctx)
		defer cancel()
		one, read := o.schema.registry.Recorder.Begin(one, domain.BySubscription)
		response := o.answer(one, item)
		if ctx.Err() != nil { // its errors would be of the end, and not of the item
			return nil, false, ctx.Err()
		}
		if err := record(one, response); err != nil {
			return nil, false, err
		}
		text, err := json.Marshal(response, jsontext.AllowInvalidUTF8(true))
		return text, len(response.Errors) > 0 || read.Personal(), err
	}
}

// form leaves out the arguments of the subscription's own field, which choose items and do not change a response.
func (o *Operation) form(caller auth.Principal) Form {
	digest := sha256.New()
	st := o.roots[0]
	_, _ = fmt.Fprintf(digest, "%q %q %q %q", caller.Role, caller.Types, st.Alias, st.Name)
	o.describe(digest, st.children)
	return Form(digest.Sum(nil))
}

func (o *Operation) describe(digest io.Writer, steps []*step) {
	for _, st := range steps {
		_, _ = fmt.Fprintf(digest, "{%q %q", st.Alias, st.Name)
		for _, argument := range st.Arguments {
			_, _ = fmt.Fprintf(digest, " %q %#v", argument.Name, literal(argument.Value, o.variables))
		}
		o.describe(digest, st.children)
		_, _ = io.WriteString(digest, "}")
	}
}

// selects says what is selected of one of the step's fields, under any alias.
func (st *step) selects(field string) (selection Selection) {
	for _, child := range st.children {
		switch {
		case child.Name != field:
		case slices.ContainsFunc(child.children, (*step).reads):
			return WithReads
		default:
			selection = Plain
		}
	}
	return selection
}

func (st *step) reads() bool {
	return st.resolver != nil && st.resolver.cost > plainCost || slices.ContainsFunc(st.children, (*step).reads)
}

// isFlat reports whether a field is one object of which only leaves are selected, none of them resolved in batches.
func isFlat(st *step) bool {
	nested := func(child *step) bool {
		return len(child.children) > 0 || child.resolver != nil && child.resolver.one == nil
	}
	return st.Definition.Type.Elem == nil && len(st.children) > 0 && !slices.ContainsFunc(st.children, nested)
}

// executeFlat is execute for a flat field. It is run for every event of a subscription,
// and graphql-go would spend most of that time on a goroutine and on its own plan.
func (r *run) executeFlat(st *step) any {
	path := &graphql.ResponsePath{Key: st.Alias}
	source := r.resolveOne(st, path, root{r.item})
	if source == nil {
		return nil
	}
	object := make(map[string]any, len(st.children))
	for _, child := range st.children {
		if child.resolver != nil {
			object[child.Alias] = r.resolveOne(child, path.WithKey(child.Alias), source)
		}
	}
	return object
}

package exec

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

// Execute runs a query or mutation for the context's principal. Nothing of it is left running when it returns.
//
// If the answer holds contents, that is on record before it is returned. A query whose
// read cannot be recorded is run again without them, so that its other fields are still answered.
func (o *Operation) Execute(ctx context.Context) Response {
	ctx, read := o.schema.registry.Recorder.Begin(ctx, domain.ByGraphQL)
	response := o.answer(ctx, nil)
	err := record(ctx, response)
	if err == nil {
		return response
	}
	if o.Kind == ast.Mutation {
		failure := Errorf(Unavailable, "the mutation has been carried out, so do not repeat it. It has no answer, since %v", err)
		return Response{Errors: append(response.Errors, failure), Data: jsontext.Value("null")}
	}
	read.Withhold(err)
	return o.answer(ctx, nil)
}

// record records the contents that a response holds. One without data holds none.
func record(ctx context.Context, response Response) error {
	if string(response.Data) == "null" {
		return nil
	}
	return reading.Of(ctx).Record(ctx)
}

// withholding calls a resolver, and fails if that would give a content while none may go out.
func (r *run) withholding(st *step, resolver func() error) error {
	refusal := r.reading.Refusal()
	if refusal == nil {
		return resolver()
	}
	if st.resolver.permission == auth.ReadContent {
		return refusal
	}
	before := r.reading.Notes()
	err := resolver()
	if r.reading.Notes() > before {
		return refusal
	}
	return err
}

// noteField sees to it that a field which needs the right to read contents is on record, even if its resolver notes nothing.
func (r *run) noteField(st *step, value any) {
	if value != nil && st.resolver.permission == auth.ReadContent {
		r.reading.Asked(st.parentType + "." + st.Name)
	}
}

// Package tracing carries W3C trace contexts from submissions to attempts and on to receivers, and makes
// Jobledger's spans. It links only OpenTelemetry's API, and uses the process's global provider.
//
// Without a provider it makes no span, and passes on whatever context came in. If none did, it allocates nothing.
package tracing

import (
	"context"
	"slices"
	"strings"

	"go.opentelemetry.io/otel/propagation"
	"go.opentelemetry.io/otel/trace"

	"github.com/jobledger/jobledger/domain"
)

// The names of the headers.
const (
	ParentHeader = "traceparent"
	StateHeader  = "tracestate"
)

// A longer tracestate is cut as W3C says: first its long entries go, and then its last ones.
const (
	maxStateBytes  = 512
	longEntryBytes = 128
)

// Parse reads the two headers. It returns nil for an invalid traceparent, and leaves out an invalid tracestate.
func Parse(parent, state string) *domain.Trace {
	return Of(Extract(context.Background(), parent, state))
}

// Extract returns a context in the trace that the two headers name, or ctx if they name none.
func Extract(ctx context.Context, parent, state string) context.Context {
	if parent == "" {
		return ctx
	}
	return propagation.TraceContext{}.Extract(ctx, propagation.MapCarrier{ParentHeader: strings.TrimSpace(parent), StateHeader: state})
}

// Of returns the trace that a context is in, or nil.
func Of(ctx context.Context) *domain.Trace {
	if !trace.SpanContextFromContext(ctx).IsValid() {
		return nil
	}
	headers := propagation.MapCarrier{}
	propagation.TraceContext{}.Inject(ctx, headers)
	return &domain.Trace{Parent: headers[ParentHeader], State: bounded(headers[StateHeader])}
}

// Inject calls set with each header of the trace that a context is in.
func Inject(ctx context.Context, set func(name, value string)) {
	t := Of(ctx)
	if t == nil {
		return
	}
	set(ParentHeader, t.Parent)
	if t.State != "" {
		set(StateHeader, t.State)
	}
}

// Without returns a context that is in no trace.
func Without(ctx context.Context) context.Context {
	return trace.ContextWithSpanContext(ctx, trace.SpanContext{})
}

func bounded(state string) string {
	for len(state) > maxStateBytes {
		entries := strings.Split(state, ",")
		drop := len(entries) - 1
		for i, entry := range entries {
			if len(entry) > longEntryBytes {
				drop = i
			}
		}
		state = strings.Join(slices.Delete(entries, drop, drop+1), ",")
	}
	return state
}

package tracing

import (
	"reflect"

	"go.opentelemetry.io/otel"
	semconv "go.opentelemetry.io/otel/semconv/v1.45.0"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"
)

const scope = "github.com/jobledger/jobledger"

// HasProvider reports whether the process has set a global provider that makes spans.
//
// The API does not tell, and the placeholder that it has until then allocates for every span.
// Comparing with the first provider seen would miss one that an earlier package has set in its init.
func HasProvider() bool {
	provider := otel.GetTracerProvider()
	if _, off := provider.(noop.TracerProvider); off {
		return false
	}
	kind := reflect.TypeOf(provider)
	return kind.Kind() != reflect.Pointer || kind.Elem().PkgPath() != "go.opentelemetry.io/otel/internal/global"
}

func tracer() trace.Tracer {
	return otel.Tracer(scope, trace.WithSchemaURL(semconv.SchemaURL))
}

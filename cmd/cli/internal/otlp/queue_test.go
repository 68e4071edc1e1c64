package otlp

import (
	"testing"

	"github.com/stretchr/testify/assert"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/sdk/trace/tracetest"
)

func TestSpansThatTheQueueDroppedAreCounted(t *testing.T) {
	finder := &gapFinder{SpanExporter: tracetest.NewNoopExporter()}
	export := func(numbers ...int) error {
		var spans []sdktrace.ReadOnlySpan
		for _, n := range numbers {
			spans = append(spans, numberedSpan{number: n})
		}
		return finder.ExportSpans(t.Context(), spans)
	}
	assert.NoError(t, export(1, 2))
	assert.ErrorContains(t, export(3, 7), "3 spans so far")
	assert.NoError(t, export(8))
	assert.ErrorContains(t, export(10), "4 spans so far")
}

package otlp

import (
	"context"
	"fmt"
	"sync"

	sdktrace "go.opentelemetry.io/otel/sdk/trace"
)

// newQueue returns the SDK's batching processor, which drops spans in silence when it is full.
// So spans are numbered as they enter it, and a gap among those that leave it is reported.
func newQueue(exporter sdktrace.SpanExporter) sdktrace.SpanProcessor {
	return &numberer{SpanProcessor: sdktrace.NewBatchSpanProcessor(&gapFinder{SpanExporter: exporter})}
}

type numberedSpan struct {
	sdktrace.ReadOnlySpan
	number int
}

type numberer struct {
	sdktrace.SpanProcessor
	mu   sync.Mutex
	last int
}

func (n *numberer) OnEnd(span sdktrace.ReadOnlySpan) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.last++
	n.SpanProcessor.OnEnd(numberedSpan{span, n.last}) // it never waits
}

// gapFinder needs no lock, since the SDK exports one batch at a time.
type gapFinder struct {
	sdktrace.SpanExporter
	last, dropped int
}

func (g *gapFinder) ExportSpans(ctx context.Context, spans []sdktrace.ReadOnlySpan) error {
	before := g.dropped
	for _, span := range spans {
		if numbered, ok := span.(numberedSpan); ok {
			g.dropped += numbered.number - g.last - 1
			g.last = numbered.number
		}
	}
	err := g.SpanExporter.ExportSpans(ctx, spans)
	if err == nil && g.dropped > before {
		return fmt.Errorf("%d spans so far came faster than the collector took them. Raise OTEL_BSP_MAX_QUEUE_SIZE, or sample with OTEL_TRACES_SAMPLER", g.dropped)
	}
	return err
}

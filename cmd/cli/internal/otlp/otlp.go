// Package otlp exports the spans of a node or an agent, as the standard OTEL_* variables say.
//
// Spans wait in a queue of a fixed size and are dropped when it is full, so a collector never holds up a job.
package otlp

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
	"time"

	"github.com/go-logr/logr/funcr"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracegrpc"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	semconv "go.opentelemetry.io/otel/semconv/v1.45.0"

	"github.com/jobledger/jobledger/internal/redact"
	"github.com/jobledger/jobledger/internal/tracing"
)

const (
	// flushTimeout is the most that a collector can add to a shutdown.
	flushTimeout = 3 * time.Second
	warnEvery    = time.Minute
)

// Start sets the process's global provider, unless tracing is off or the program has set its own.
// Instance is the name of the node or agent. Stop sends the spans that still wait.
func Start(logger *slog.Logger, instance, version string) (stop func(), _ error) {
	if tracing.HasProvider() {
		return func() {}, nil
	}
	s, err := readSettings(os.Getenv)
	if err != nil || !s.on {
		return func() {}, err
	}
	faults := &faults{mask: redact.NewMask(s.secrets...)}
	otel.SetErrorHandler(faults)
	otel.SetLogger(funcr.New(func(_, line string) { faults.Handle(errors.New(line)) }, funcr.Options{}))
	provider, err := newProvider(s, faults, instance, version)
	if err != nil {
		return nil, err
	}
	faults.logTo(logger)
	otel.SetTracerProvider(provider)
	collector := "localhost"
	if s.endpoint != nil {
		collector = s.endpoint.Host
	}
	logger.Info("exporting traces", "collector", collector, "protocol", s.protocol)
	return func() {
		ctx, cancel := context.WithTimeout(context.Background(), flushTimeout)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			logger.Warn("the last spans were not exported", "waited", flushTimeout, "error", faults.mask.Text(err.Error()))
		}
	}, nil
}

func newProvider(s settings, faults *faults, instance, version string) (*sdktrace.TracerProvider, error) {
	ctx := context.Background()
	described, err := resource.New(ctx,
		resource.WithAttributes(semconv.ServiceName("jobledger"), semconv.ServiceVersion(version), semconv.ServiceInstanceID(instance)),
		resource.WithTelemetrySDK(), resource.WithFromEnv())
	if err := errors.Join(err, faults.first()); err != nil {
		return nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES must be pairs of name=value between commas: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithResource(described))
	if err := faults.first(); err != nil {
		return nil, fmt.Errorf("OTEL_TRACES_SAMPLER is %.60q, and OTEL_TRACES_SAMPLER_ARG %.60q: %w. See docs/operators/tracing.md",
			os.Getenv("OTEL_TRACES_SAMPLER"), os.Getenv("OTEL_TRACES_SAMPLER_ARG"), err)
	}
	exporter, err := newExporter(ctx, s)
	if err := errors.Join(err, faults.first()); err != nil {
		return nil, fmt.Errorf("the variables %s… cannot be used: %w", prefix, err)
	}
	provider.RegisterSpanProcessor(newQueue(exporter))
	return provider, nil
}

// newExporter gives the default endpoints as the specification has them. The library's own would use TLS.
func newExporter(ctx context.Context, s settings) (sdktrace.SpanExporter, error) {
	switch grpc := s.protocol == "grpc"; {
	case grpc && s.endpoint == nil:
		return otlptracegrpc.New(ctx, otlptracegrpc.WithInsecure())
	case grpc:
		return otlptracegrpc.New(ctx)
	case s.endpoint == nil:
		return otlptracehttp.New(ctx, otlptracehttp.WithInsecure())
	}
	return otlptracehttp.New(ctx)
}

// faults takes the SDK's errors. It would go on without a variable that it cannot read, so those that
// come while it starts are kept, and refuse the start. Later ones are logged. A collector's reply may quote a header.
type faults struct {
	mask redact.Mask

	mu       sync.Mutex
	kept     error
	logger   *slog.Logger
	warnedAt time.Time
}

func (f *faults) Handle(err error) {
	text := fmt.Sprintf("%.500s", f.mask.Text(err.Error()))
	f.mu.Lock()
	defer f.mu.Unlock()
	switch {
	case f.logger == nil && f.kept == nil:
		f.kept = errors.New(text)
	case f.logger != nil && time.Since(f.warnedAt) >= warnEvery:
		f.warnedAt = time.Now()
		f.logger.Warn("spans are being lost; jobs go on", "error", text)
	}
}

func (f *faults) first() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.kept
}

func (f *faults) logTo(logger *slog.Logger) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.logger = logger
}

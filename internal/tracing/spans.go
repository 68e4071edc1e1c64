package tracing

import (
	"cmp"
	"context"
	"strings"

	"github.com/google/uuid"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	semconv "go.opentelemetry.io/otel/semconv/v1.45.0"
	"go.opentelemetry.io/otel/trace"

	"github.com/jobledger/jobledger/domain"
)

// Spans leave Jobledger's access control. So they hold nothing that a payload can decide, not even a queue's name.
const (
	attemptKey = attribute.Key("jobledger.attempt")
	outcomeKey = attribute.Key("jobledger.outcome")
)

// Span is a span, or only the trace that is passed on if there is no provider. The zero value is neither, and does nothing.
type Span struct{ span trace.Span }

// IsZero reports whether there is neither a span nor a trace.
func (s Span) IsZero() bool { return s.span == nil }

// Context returns ctx within the span.
func (s Span) Context(ctx context.Context) context.Context {
	if s.IsZero() {
		return ctx
	}
	return trace.ContextWithSpan(ctx, s.span)
}

// Trace returns what a job records to become a child of the span, or nil.
func (s Span) Trace() *domain.Trace { return Of(s.Context(context.Background())) }

func (s Span) recording() bool { return !s.IsZero() && s.span.IsRecording() }

func (s Span) fail(kind, summary string) {
	s.span.SetAttributes(semconv.ErrorTypeKey.String(kind))
	s.span.SetStatus(codes.Error, summary)
}

// start begins the span of a messaging operation, whose type is also its name. The job type may be empty.
func start(ctx context.Context, operation attribute.KeyValue, jobType string, options ...trace.SpanStartOption) Span {
	name := operation.Value.AsString()
	attributes := []attribute.KeyValue{semconv.MessagingSystemNameKey.String("jobledger"), operation, semconv.MessagingOperationName(name)}
	if jobType != "" {
		attributes = append(attributes, semconv.MessagingDestinationName(jobType))
	}
	_, span := tracer().Start(ctx, strings.TrimSpace(name+" "+jobType), append(options, trace.WithAttributes(attributes...))...)
	return Span{span}
}

// StartSend begins the span of a submission, if there is a provider. The jobs are to record the trace of the
// context that it returns: the caller's own, or else the new span, which so holds all their attempts together.
func StartSend(ctx context.Context, jobType string) (context.Context, Span) {
	if !HasProvider() {
		return ctx, Span{}
	}
	if trace.SpanContextFromContext(ctx).IsValid() {
		return ctx, start(ctx, semconv.MessagingOperationTypeSend, jobType, trace.WithSpanKind(trace.SpanKindClient))
	}
	s := start(ctx, semconv.MessagingOperationTypeSend, jobType, trace.WithSpanKind(trace.SpanKindProducer))
	return s.Context(ctx), s
}

// EndSend ends the span of a submission that was taken.
func (s Span) EndSend(first uuid.UUID, jobs int) {
	if !s.recording() {
		return
	}
	if jobs == 1 {
		s.span.SetAttributes(semconv.MessagingMessageID(first.String()))
	} else {
		s.span.SetAttributes(semconv.MessagingBatchMessageCount(jobs))
	}
	s.span.End()
}

// FailSend ends the span of a submission that was not taken. Kind is one of a few fixed words.
func (s Span) FailSend(kind string) {
	if s.recording() {
		s.fail(kind, "")
		s.span.End()
	}
}

// Attempt is what a span says about an attempt.
type Attempt struct {
	Job    uuid.UUID
	Type   string
	Number int           // as in the job's events
	Origin uuid.UUID     // the first job of its flow, unless it is that itself
	Trace  *domain.Trace // as the job has recorded it
}

// StartAttempt begins an attempt's span, as a child of the job's trace.
func StartAttempt(a Attempt) Span {
	ctx := context.Background()
	if a.Trace != nil {
		ctx = Extract(ctx, a.Trace.Parent, a.Trace.State)
	}
	if !HasProvider() {
		if a.Trace == nil {
			return Span{}
		}
		return Span{trace.SpanFromContext(ctx)}
	}
	options := []trace.SpanStartOption{trace.WithSpanKind(trace.SpanKindConsumer), trace.WithAttributes(
		semconv.MessagingMessageID(a.Job.String()),
		semconv.MessagingMessageConversationID(cmp.Or(a.Origin, a.Job).String()),
		attemptKey.Int(a.Number),
	)}
	if link := trace.LinkFromContext(ctx); link.SpanContext.IsValid() {
		options = append(options, trace.WithLinks(link))
	}
	return start(ctx, semconv.MessagingOperationTypeProcess, a.Type, options...)
}

// EndAttempt ends an attempt's span. Of an error it records only the summary.
func (s Span) EndAttempt(ending *domain.Ending) {
	if !s.recording() {
		return
	}
	outcome := "succeeded"
	switch {
	case ending.Interruption != "":
		outcome = "interrupted"
		s.fail(outcome, string(ending.Interruption))
	case ending.Unavailable:
		outcome = "unavailable"
		s.fail(outcome, domain.CleanText(ending.Summary))
	case ending.Error != "":
		outcome = "failed"
		s.fail(outcome, domain.CleanText(ending.Summary))
	case ending.Ignored != "":
		outcome = "ignored"
	}
	s.span.SetAttributes(outcomeKey.String(outcome))
	s.span.End()
}

// StartBatch begins the span of one call that does several attempts. They are of
// different traces, so it begins one of its own, and links to each.
func StartBatch(jobType string, size int, attempt func(int) Span) Span {
	if !HasProvider() {
		return Span{}
	}
	var links []trace.Link
	for i := range size {
		if s := attempt(i); !s.IsZero() {
			links = append(links, trace.Link{SpanContext: s.span.SpanContext()})
		}
	}
	return start(context.Background(), semconv.MessagingOperationTypeProcess, jobType,
		trace.WithSpanKind(trace.SpanKindConsumer), trace.WithLinks(links...), trace.WithAttributes(semconv.MessagingBatchMessageCount(size)))
}

// EndBatch ends the span of a batch. The attempts' own spans have their outcomes.
func (s Span) EndBatch() {
	if s.recording() {
		s.span.End()
	}
}

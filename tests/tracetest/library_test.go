//go:build unix

package tracetest_test

import (
	"context"
	"errors"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/ThreeDotsLabs/watermill/message"
	"github.com/ThreeDotsLabs/watermill/pubsub/gochannel"
	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"

	"github.com/jobledger/jobledger"
	"github.com/jobledger/jobledger/infra/broker"
	"github.com/jobledger/jobledger/processors"
	"github.com/jobledger/jobledger/processors/publish"
	"github.com/jobledger/jobledger/tests/pgtest"
	"github.com/jobledger/jobledger/tests/tracetest"
)

func TestTheRootPackageLinksOnlyTheAPI(t *testing.T) {
	t.Parallel()
	listed, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "github.com/jobledger/jobledger").Output()
	require.NoError(t, err)
	packages := strings.Fields(string(listed))
	require.Contains(t, packages, "go.opentelemetry.io/otel/trace")
	for _, name := range packages {
		assert.NotRegexp(t, `^(go\.opentelemetry\.io/(otel/sdk|otel/exporters|proto)|google\.golang\.org/)`, name)
	}
}

// spoiler fails every batch, so that its jobs run again alone.
type spoiler struct{ processors.Func }

func (spoiler) SharesTransaction() bool { return true }

func (spoiler) ProcessBatch(ctx context.Context, _ []*processors.Job) error {
	_, span := otel.Tracer("test").Start(ctx, "batch work")
	span.End()
	return errors.New("spoilt")
}

// The provider is the process's, so this is the one test that runs jobs in it.
func TestAProgramsOwnProviderIsUsed(t *testing.T) {
	t.Parallel()
	collector := tracetest.NewCollector(t)
	exporter, err := otlptracehttp.New(t.Context(), otlptracehttp.WithEndpointURL(collector.HTTP+"/v1/traces"))
	require.NoError(t, err)
	provider := sdktrace.NewTracerProvider(sdktrace.WithSyncer(exporter))
	t.Cleanup(func() { assert.NoError(t, provider.Shutdown(context.Background())) })
	tracer := provider.Tracer("test")

	pubSub := gochannel.NewGoChannel(gochannel.Config{Persistent: true}, nil)
	t.Cleanup(func() { assert.NoError(t, pubSub.Close()) })
	publisher, err := publish.New(publish.Options{Publisher: pubSub, Topic: "out"})
	require.NoError(t, err)
	database := pgtest.URL(t)
	pool := pgtest.Pool(t, database)
	var client *jobledger.Client
	submitter := func(ctx context.Context, _ *processors.Job) error {
		ctx, span := tracer.Start(ctx, "own work")
		defer span.End()
		return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			_, err := client.SubmitTx(ctx, tx, jobledger.Job{Type: "shared"})
			return err
		})
	}
	client, err = jobledger.Open(t.Context(), jobledger.Options{
		DatabaseURL: database,
		Bridges:     []jobledger.Bridge{broker.Source{Name: "shop", Subscriber: pubSub, Topic: "in", Type: "publish"}},
		Types: []processors.Type{
			{Name: "submit", Processor: processors.Func(submitter)},
			{Name: "publish", Processor: publisher},
			{Name: "shared", Processor: spoiler{func(context.Context, *processors.Job) error { return nil }}},
		},
	})
	require.NoError(t, err)
	t.Cleanup(client.Close)
	otel.SetTracerProvider(provider) // it may come after Open

	// Jobs that wait when the node starts form a batch.
	waiting, err := client.Submit(t.Context(), slices.Repeat([]jobledger.Job{{Type: "shared"}}, 4)...)
	require.NoError(t, err)
	running, wholeRun := tracer.Start(t.Context(), "main")
	var node sync.WaitGroup
	node.Go(func() { assert.NoError(t, client.Run(running, jobledger.Node{Name: "a"})) })
	t.Cleanup(node.Wait)

	t.Run("a batch links to its attempts, and each has one span although it runs again", func(t *testing.T) {
		send, work := awaitSpan(t, collector, "send shared", ""), awaitSpan(t, collector, "batch work", "")
		assert.Equal(t, "4", send.Attributes["messaging.batch.message_count"])
		batch := awaitSpan(t, collector, "process shared", work.Trace)
		assert.Equal(t, batch.ID, work.Parent)
		var ids, jobs []string
		for _, attempt := range awaitSpans(t, collector, len(waiting), "process shared", send.Trace) {
			ids, jobs = append(ids, attempt.ID), append(jobs, attempt.Attributes["messaging.message.id"])
		}
		assert.Len(t, slices.Compact(slices.Sorted(slices.Values(jobs))), len(waiting))
		assert.NotEmpty(t, batch.Links)
		assert.Subset(t, ids, batch.Links)
	})
	t.Run("Submit, a processor's context and SubmitTx", func(t *testing.T) {
		ctx, caller := tracer.Start(t.Context(), "caller")
		_, err := client.Submit(ctx, jobledger.Job{Type: "submit"})
		require.NoError(t, err)
		parent := caller.SpanContext().SpanID().String()
		for _, name := range []string{"process submit", "own work", "process shared"} {
			span := awaitSpan(t, collector, name, caller.SpanContext().TraceID().String())
			assert.Equal(t, parent, span.Parent, name)
			parent = span.ID
		}
	})
	t.Run("from a broker to a broker", func(t *testing.T) {
		published, err := pubSub.Subscribe(t.Context(), "out")
		require.NoError(t, err)
		require.NoError(t, pubSub.Publish("in", message.NewMessage("plain", nil)))
		plain := <-published
		plain.Ack()
		assert.NotContains(t, plain.Metadata.Get("traceparent"), wholeRun.SpanContext().TraceID().String(), "the span around Run is no job's parent")

		trace, parent := newTrace()
		traced := message.NewMessage("traced", nil)
		traced.Metadata.Set("traceparent", parent)
		require.NoError(t, pubSub.Publish("in", traced))
		span := awaitSpan(t, collector, "process publish", trace)
		assert.Equal(t, callerSpan, span.Parent)
		assert.Equal(t, span.TraceParent(), (<-published).Metadata.Get("traceparent"))
	})
}

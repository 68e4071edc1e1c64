// Package tracetest is an OTLP receiver for tests, over HTTP and gRPC. Its own tests are those of tracing as a whole.
package tracetest

import (
	"context"
	"encoding/hex"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	collectorpb "go.opentelemetry.io/proto/otlp/collector/trace/v1"
	commonpb "go.opentelemetry.io/proto/otlp/common/v1"
	tracepb "go.opentelemetry.io/proto/otlp/trace/v1"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/proto"
)

// Span is a span that has arrived, with its ids in hex.
type Span struct {
	Name, Trace, ID, Parent, State string
	Kind                           tracepb.Span_SpanKind
	Status                         *tracepb.Status
	Attributes, Resource           map[string]string
	Links                          []string // the ids of spans
	Schema                         string
}

// TraceParent returns the header of a child of the span, if it is sampled and its trace's id came from a caller.
func (s Span) TraceParent() string { return "00-" + s.Trace + "-" + s.ID + "-01" }

// Collector keeps all that it is sent.
type Collector struct {
	collectorpb.UnimplementedTraceServiceServer
	HTTP, GRPC string // its URLs

	mu     sync.Mutex
	spans  []Span
	raw    strings.Builder
	header http.Header
}

// NewCollector starts a collector, which ends with the test.
func NewCollector(t testing.TB) *Collector {
	c := new(Collector)
	web := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil { // its sender was killed
			return
		}
		request := new(collectorpb.ExportTraceServiceRequest)
		assert.Equal(t, "POST /v1/traces application/x-protobuf", r.Method+" "+r.URL.Path+" "+r.Header.Get("Content-Type"))
		assert.NoError(t, proto.Unmarshal(body, request))
		c.keep(request, r.Header)
	}))
	t.Cleanup(web.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	server := grpc.NewServer()
	collectorpb.RegisterTraceServiceServer(server, c)
	var serving sync.WaitGroup
	serving.Go(func() { _ = server.Serve(listener) }) // until it is stopped
	t.Cleanup(func() { server.Stop(); serving.Wait() })
	c.HTTP, c.GRPC = web.URL, "http://"+listener.Addr().String()
	return c
}

// Export is the gRPC method.
func (c *Collector) Export(_ context.Context, request *collectorpb.ExportTraceServiceRequest) (*collectorpb.ExportTraceServiceResponse, error) {
	c.keep(request, nil)
	return new(collectorpb.ExportTraceServiceResponse), nil
}

func (c *Collector) keep(request *collectorpb.ExportTraceServiceRequest, header http.Header) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.raw.WriteString(request.String())
	if header != nil {
		c.header = header
	}
	for _, resource := range request.GetResourceSpans() {
		for _, scope := range resource.GetScopeSpans() {
			for _, s := range scope.GetSpans() {
				span := Span{
					Name: s.GetName(), Trace: hex.EncodeToString(s.GetTraceId()), ID: hex.EncodeToString(s.GetSpanId()),
					Parent: hex.EncodeToString(s.GetParentSpanId()), State: s.GetTraceState(), Kind: s.GetKind(), Status: s.GetStatus(),
					Attributes: texts(s.GetAttributes()), Resource: texts(resource.GetResource().GetAttributes()), Schema: scope.GetSchemaUrl(),
				}
				for _, link := range s.GetLinks() {
					span.Links = append(span.Links, hex.EncodeToString(link.GetSpanId()))
				}
				c.spans = append(c.spans, span)
			}
		}
	}
}

func texts(attributes []*commonpb.KeyValue) map[string]string {
	all := map[string]string{}
	for _, a := range attributes {
		all[a.GetKey()] = a.GetValue().GetStringValue()
		if number, ok := a.GetValue().GetValue().(*commonpb.AnyValue_IntValue); ok {
			all[a.GetKey()] = strconv.FormatInt(number.IntValue, 10)
		}
	}
	return all
}

// Spans returns the spans of a name, in one trace or with "" in all, in the order of their arrival.
func (c *Collector) Spans(name, trace string) (spans []Span) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, s := range c.spans {
		if s.Name == name && (trace == "" || s.Trace == trace) {
			spans = append(spans, s)
		}
	}
	return spans
}

// Text returns all that has arrived, as text.
func (c *Collector) Text() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.raw.String()
}

// Header returns a header of the latest request over HTTP.
func (c *Collector) Header(name string) string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.header.Get(name)
}

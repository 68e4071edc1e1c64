package transport

import (
	"bytes"
	"context"
	"errors"
	"mime"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

const eventStream = "text/event-stream"

func acceptsEvents(r *http.Request) bool {
	for item := range strings.SplitSeq(strings.Join(r.Header.Values("Accept"), ","), ",") {
		if media, _, err := mime.ParseMediaType(item); err == nil && media == eventStream {
			return true
		}
	}
	return false
}

// eventWriter writes server-sent events. Its methods are safe for concurrent use.
type eventWriter struct {
	mu    sync.Mutex
	w     http.ResponseWriter
	begun bool
}

func (e *eventWriter) write(text []byte) error {
	e.mu.Lock()
	defer e.mu.Unlock()
	control := http.NewResponseController(e.w)
	_ = control.SetWriteDeadline(time.Now().Add(sendTime))
	if !e.begun {
		e.begun = true
		e.w.Header().Set("Content-Type", eventStream+"; charset=utf-8")
		e.w.Header().Set("Cache-Control", "no-store")
		e.w.Header().Set("X-Accel-Buffering", "no") // or nginx holds events back
		e.w.Header().Add("Vary", "Accept")
		e.w.WriteHeader(http.StatusOK)
	}
	if _, err := e.w.Write(text); err != nil {
		return err
	}
	return control.Flush()
}

func (e *eventWriter) ping(context.Context) error { return e.write([]byte(":\n\n")) }

var eventBuffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// next sends messages in one write.
func (e *eventWriter) next(messages []exec.Message) error {
	text := eventBuffers.Get().(*bytes.Buffer)
	defer eventBuffers.Put(text)
	text.Reset()
	for _, m := range messages {
		text.WriteString("event: next\n")
		if m.Cursor != "" {
			text.WriteString("id: ")
			text.WriteString(m.Cursor)
			text.WriteString("\n")
		}
		text.WriteString("data: ")
		text.Write(m.JSON)
		text.WriteString("\n\n")
	}
	return e.write(text.Bytes())
}

// finish sends a last response and says that nothing follows. Only the client can fail here.
func (e *eventWriter) finish(response exec.Response) {
	data, err := json.Marshal(response, jsontext.AllowInvalidUTF8(true))
	if err == nil && e.next([]exec.Message{{JSON: data}}) == nil {
		_ = e.write([]byte("event: complete\ndata:\n\n"))
	}
}

func failure(errs ...*exec.Error) exec.Response { return exec.Response{Errors: errs} }

// serveEvents speaks graphql-sse in its distinct connections mode.
func (h *handler) serveEvents(w http.ResponseWriter, r *http.Request, request exec.Request, operation *exec.Operation, errs []*exec.Error) {
	events := &eventWriter{w: w}
	switch {
	case errs != nil:
		events.finish(failure(errs...))
		return
	case operation.Kind != ast.Subscription:
		response, err := h.execute(r.Context(), operation, r.Header.Get(minPosition))
		if err != nil {
			response = failure(err)
		}
		events.finish(response)
		return
	}
	r.Body.Close()
	ctx, end := h.stayOpen(r.Context(), events.ping)
	defer end()
	err := h.stream(ctx, request, operation, r.Header.Get("Last-Event-ID"), func() { _ = events.ping(ctx) }, events.next)
	if cause := context.Cause(ctx); errors.Is(cause, auth.ErrUnknownToken) {
		err = exec.Errorf(exec.Unauthenticated, "%v", cause)
	}
	// Any other end comes without the event complete, which makes a client connect again.
	if err != nil {
		events.finish(failure(err))
	}
}

package httpapi

import (
	"maps"
	"net/http"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger/reading"
)

// recording holds back the answer of a route that reads until its contents are on record. If the route
// needs the right to read contents, a success is recorded even though its handler notes nothing.
func (s *server) recording(m Mount) http.Handler {
	if s.Reads == nil || m.Permission != auth.Read && m.Permission != auth.ReadContent {
		return m.Handler
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ctx, read := s.Reads.Recorder().Begin(r.Context(), domain.ByHTTP)
		r = r.WithContext(ctx)
		held := &recordingWriter{ResponseWriter: w, request: r, reading: read, always: m.Permission == auth.ReadContent}
		header := w.Header().Clone()
		defer func() {
			if held.refusal == nil {
				return
			}
			_ = recover() // a handler aborts when it cannot write
			clear(w.Header())
			maps.Copy(w.Header(), header)
			s.fail(w, r, held.refusal)
		}()
		m.Handler.ServeHTTP(held, r)
		held.WriteHeader(http.StatusOK)
	})
}

// recordingWriter records the reading just before the header goes out. If that fails, it writes nothing.
type recordingWriter struct {
	http.ResponseWriter
	request *http.Request
	reading *reading.Reading
	always  bool
	begun   bool
	refusal error
}

func (w *recordingWriter) WriteHeader(status int) {
	if w.begun {
		return
	}
	w.begun = true
	if status < http.StatusBadRequest && (w.always || w.reading.Notes() > 0) {
		w.reading.Asked(w.request.Method + " " + w.request.URL.Path)
		w.refusal = w.reading.Record(w.request.Context())
	}
	if w.refusal == nil {
		w.ResponseWriter.WriteHeader(status)
	}
}

func (w *recordingWriter) Write(p []byte) (int, error) {
	w.WriteHeader(http.StatusOK)
	if w.refusal != nil {
		return 0, w.refusal
	}
	return w.ResponseWriter.Write(p)
}

// FlushError is for http.ResponseController.
func (w *recordingWriter) FlushError() error {
	w.WriteHeader(http.StatusOK)
	if w.refusal != nil {
		return w.refusal
	}
	return http.NewResponseController(w.ResponseWriter).Flush()
}

// Unwrap lets http.ResponseController set deadlines.
func (w *recordingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

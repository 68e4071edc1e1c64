package httpapi

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/jobledger/jobledger/commands"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/ledger"
	"github.com/jobledger/jobledger/internal/ledger/history"
	"github.com/jobledger/jobledger/internal/ledger/reading"
	"github.com/jobledger/jobledger/internal/problem"
	"github.com/jobledger/jobledger/processors/idoc/soap"
	"github.com/jobledger/jobledger/projections/query"
)

// statusError is an error in words meant for the caller.
type statusError struct {
	Status int
	Detail string
}

func (p *statusError) Error() string { return p.Detail }

func refuse(status int, format string, args ...any) *statusError {
	return &statusError{status, fmt.Sprintf(format, args...)}
}

var refusalStatus = map[commands.Code]int{
	commands.NotFound:    http.StatusNotFound,
	commands.KeyReused:   http.StatusConflict,
	commands.TooLarge:    http.StatusRequestEntityTooLarge,
	commands.Unavailable: http.StatusServiceUnavailable,
}

// explain says what a caller is told. The text of an error that is not meant for callers goes to the log instead.
func (s *server) explain(r *http.Request, err error) *statusError {
	if p, ok := errors.AsType[*statusError](err); ok {
		return p
	}
	if refusal, ok := errors.AsType[*commands.Error](err); ok {
		return refuse(cmp.Or(refusalStatus[refusal.Code], http.StatusBadRequest), "%v", refusal)
	}
	if forbidden, ok := errors.AsType[*auth.ForbiddenError](err); ok {
		return refuse(http.StatusForbidden, "%v", forbidden)
	}
	if unrecorded, ok := errors.AsType[*reading.UnrecordedError](err); ok {
		return refuse(http.StatusServiceUnavailable, "%v", unrecorded)
	}
	switch {
	case errors.Is(err, auth.ErrProviderAway):
		return refuse(http.StatusServiceUnavailable, "%v; the node's log has the cause. Try again", auth.ErrProviderAway)
	case errors.Is(err, query.ErrGone):
		return refuse(http.StatusGone, "%v", err)
	case errors.Is(err, query.ErrNotFound), errors.Is(err, ledger.ErrNoContent):
		return refuse(http.StatusNotFound, "%v", err)
	case errors.Is(err, query.ErrStopped):
		return refuse(http.StatusServiceUnavailable, "%v", err)
	}
	if r.Context().Err() == nil {
		s.Logger.Warn("a request failed", "path", r.URL.Path, "error", err)
	}
	switch {
	case errors.Is(err, ledger.ErrAltered):
		return refuse(http.StatusInternalServerError, "%v", err)
	case r.Pattern == submitPattern:
		return refuse(http.StatusServiceUnavailable, "%s. This request may or may not be on record. "+
			"Send it again; an idempotency key or an IDoc's number keeps a job from being made twice", problem.Cause(err))
	case errors.Is(err, ledger.ErrNoFile), errors.Is(err, history.ErrDamaged):
		return refuse(http.StatusInternalServerError, "%v", err)
	case errors.Is(err, history.ErrUnreadable), errors.Is(err, history.ErrNoStore):
		return refuse(http.StatusServiceUnavailable, "%v", err)
	}
	return refuse(http.StatusServiceUnavailable, "%s. Try again", problem.Cause(err))
}

// fail answers a request whose body has not been read. It looks at the body's
// start to tell SOAP, unless the client waits for leave to send it.
func (s *server) fail(w http.ResponseWriter, r *http.Request, err error) {
	var head []byte
	if r.Method == http.MethodPost && r.Header.Get("Expect") == "" && r.Header.Get("Content-Encoding") == "" {
		head, _ = io.ReadAll(io.LimitReader(r.Body, soap.HeadBytes))
	}
	s.answerError(w, r, soap.Detect(r.Header, head), err)
}

func (s *server) answerError(w http.ResponseWriter, r *http.Request, envelope *soap.Request, err error) {
	p := s.explain(r, err)
	if envelope != nil {
		problem.Describe(w.Header(), p.Status)
		envelope.Fault(w, p.Status, p.Detail)
		return
	}
	problem.Write(w, p.Status, p.Detail)
}

// answerGraphQLError refuses a body in the form that GraphQL clients read.
func (s *server) answerGraphQLError(w http.ResponseWriter, r *http.Request, err error) {
	type failure struct {
		Message    string            `json:"message"`
		Extensions map[string]string `json:"extensions"`
	}
	p, code, media := s.explain(r, err), "BAD_REQUEST", "application/json"
	switch p.Status {
	case http.StatusRequestEntityTooLarge:
		code = string(commands.TooLarge)
	case http.StatusServiceUnavailable:
		code = string(commands.Unavailable)
	}
	if modern := "application/graphql-response+json"; strings.Contains(r.Header.Get("Accept"), modern) {
		media = modern
	}
	problem.Describe(w.Header(), p.Status)
	writeJSON(w, p.Status, media+"; charset=utf-8", map[string][]failure{"errors": {{p.Detail, map[string]string{"code": code}}}})
}

func writeJSON[T any](w http.ResponseWriter, status int, media string, value T) {
	w.Header().Set("Content-Type", media)
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, value, jsontext.AllowInvalidUTF8(true)) // only the client can fail here
	_, _ = io.WriteString(w, "\n")
}

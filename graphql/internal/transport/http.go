// Package transport speaks GraphQL over HTTP, graphql-sse and graphql-transport-ws.
//
// A request to open a WebSocket may come without a principal, since a browser can
// show its token only in the first message.
package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/charset"
	"github.com/jobledger/jobledger/projections/query"
)

const (
	plainJSON   = "application/json"
	graphqlJSON = "application/graphql-response+json"
	minPosition = "Jobledger-Min-Position"

	queryTime    = 30 * time.Second
	mutationTime = 10 * time.Minute // a bulk command may change a million jobs
	sendTime     = time.Minute
	// These many run at once, and others wait within their time. The two are
	// apart so that slow queries cannot keep an operator from pausing.
	maxQueries   = 8
	maxMutations = 256
)

// Options says what to serve.
type Options struct {
	Schema  *exec.Schema
	MaxBody int64
	// Memory has room for the messages of sockets. Whoever calls the handler takes room for a request's body.
	Memory *intake.Memory
	// Wait returns once the read models have reached a position.
	Wait func(context.Context, domain.Position) error
	// Begin returns the context for one execution. Waited says that Wait has been called for it.
	Begin func(ctx context.Context, waited bool) context.Context
	// Stopping, once closed, ends the connections that stay open.
	Stopping <-chan struct{}
}

type handler struct {
	Options
	// Each holds a token for everything of its kind that is under way.
	queries, mutations, subscriptions, sockets, unauthenticated chan struct{}
}

// New returns the handler.
func New(opts Options) http.Handler {
	turns := func(n int) chan struct{} { return make(chan struct{}, n) }
	return &handler{opts, turns(maxQueries), turns(maxMutations), turns(maxSubscriptions), turns(maxSockets), turns(maxUnauthenticated)}
}

// refusal is a request that is not GraphQL over HTTP.
type refusal struct {
	status int
	cause  *exec.Error
}

func refuse(status int, format string, args ...any) *refusal {
	return &refusal{status, exec.Errorf(exec.BadRequest, format, args...)}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method == http.MethodGet && strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		h.serveSocket(w, r)
		return
	}
	media, streams := negotiate(r.Header.Values("Accept")), acceptsEvents(r)
	if media == "" && !streams {
		write(w, media, http.StatusNotAcceptable, failure(exec.Errorf(exec.BadRequest, "Accept must allow %s, %s or %s", graphqlJSON, plainJSON, eventStream)))
		return
	}
	request, refused := h.read(r)
	if refused != nil {
		if refused.status == http.StatusMethodNotAllowed {
			w.Header().Set("Allow", "GET, POST")
		}
		write(w, media, refused.status, failure(refused.cause))
		return
	}
	operation, errs := h.Schema.Prepare(request)
	switch {
	case errs == nil && operation.Kind == ast.Mutation && r.Method != http.MethodPost:
		w.Header().Set("Allow", "POST")
		write(w, media, http.StatusMethodNotAllowed, failure(exec.Errorf(exec.BadRequest, "a mutation must be sent by POST")))
	case streams && (media == "" || errs == nil && operation.Kind == ast.Subscription):
		h.serveEvents(w, r, request, operation, errs)
	default:
		status, response := h.answer(w.Header(), r, media, operation, errs)
		write(w, media, status, response)
	}
}

func write(w http.ResponseWriter, media string, status int, response exec.Response) {
	w.Header().Set("Content-Type", cmp.Or(media, plainJSON)+"; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	w.Header().Add("Vary", "Accept")
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(sendTime))
	w.WriteHeader(status)
	_ = json.MarshalWrite(w, response, jsontext.AllowInvalidUTF8(true)) // only the client can fail here
}

func (h *handler) answer(header http.Header, r *http.Request, media string, operation *exec.Operation, errs []*exec.Error) (int, exec.Response) {
	switch {
	case errs != nil && media == plainJSON: // older clients read errors only from a 200
		return http.StatusOK, failure(errs...)
	case errs != nil:
		return http.StatusBadRequest, failure(errs...)
	case operation.Kind == ast.Subscription:
		return http.StatusNotAcceptable, failure(exec.Errorf(exec.BadRequest, "a subscription needs Accept: %s, or a WebSocket with the subprotocol %s", eventStream, protocol))
	}
	response, err := h.execute(r.Context(), operation, r.Header.Get(minPosition))
	switch {
	case err == nil:
		return http.StatusOK, response
	case err.Extensions.Code == exec.BadInput:
		return http.StatusBadRequest, failure(err)
	}
	header.Set("Retry-After", "1")
	return http.StatusServiceUnavailable, failure(err)
}

// execute runs a query or mutation, once the read models have reached a position if one is given.
func (h *handler) execute(ctx context.Context, operation *exec.Operation, position string) (exec.Response, *exec.Error) {
	limit, turns := queryTime, h.queries
	if operation.Kind == ast.Mutation {
		limit, turns = mutationTime, h.mutations
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("the %s took longer than the limit of %v", operation.Kind, limit))
	defer cancel()
	if position != "" {
		mark, err := query.ParseMark(position)
		if err == nil {
			err = h.Wait(ctx, mark.Position)
		}
		if err != nil {
			cause := h.Schema.Explain(ctx, err)
			return exec.Response{}, exec.Errorf(cause.Extensions.Code, "%s: %v", minPosition, cause)
		}
	}
	select {
	case turns <- struct{}{}:
		defer func() { <-turns }()
		return operation.Execute(h.Begin(ctx, position != "")), nil
	case <-ctx.Done():
		return exec.Response{}, exec.Errorf(exec.Unavailable, "the node is busy with %d other requests. Try again", cap(turns))
	}
}

// negotiate chooses the answer's media type, or none if the client takes neither.
func negotiate(accepts []string) (chosen string) {
	list := strings.TrimSpace(strings.Join(accepts, ","))
	best := 0.0
	for item := range strings.SplitSeq(cmp.Or(list, plainJSON), ",") {
		media, params, err := mime.ParseMediaType(item)
		if err != nil || !isUTF8(params) {
			continue
		}
		if media == "*/*" || media == "application/*" {
			media = plainJSON
		}
		if quality, _ := strconv.ParseFloat(cmp.Or(params["q"], "1"), 64); quality > best && (media == plainJSON || media == graphqlJSON) {
			chosen, best = media, quality
		}
	}
	return chosen
}

func isUTF8(params map[string]string) bool {
	charset := strings.ToLower(params["charset"])
	return charset == "" || charset == "utf-8" || charset == "utf8"
}

type parameters struct {
	Query         *string        `json:"query"`
	OperationName string         `json:"operationName"`
	Variables     jsontext.Value `json:"variables"`
	Extensions    jsontext.Value `json:"extensions"`
}

func (h *handler) read(r *http.Request) (exec.Request, *refusal) {
	var p parameters
	var refused *refusal
	switch r.Method {
	case http.MethodGet:
		p, refused = fromURL(r.URL)
	case http.MethodPost:
		p, refused = h.fromBody(r)
	default:
		refused = refuse(http.StatusMethodNotAllowed, "GraphQL takes GET and POST, not %.20s", r.Method)
	}
	switch {
	case refused != nil:
		return exec.Request{}, refused
	case p.Query == nil:
		return exec.Request{}, refuse(http.StatusBadRequest, "the parameter query is missing")
	case !isObjectOrNull(p.Variables) || !isObjectOrNull(p.Extensions):
		return exec.Request{}, refuse(http.StatusBadRequest, "variables and extensions must be JSON objects")
	}
	return exec.Request{Query: *p.Query, OperationName: p.OperationName, Variables: p.Variables}, nil
}

func isObjectOrNull(value jsontext.Value) bool {
	return len(value) == 0 || (value.Kind() == '{' || value.Kind() == 'n') && value.IsValid()
}

func fromURL(u *url.URL) (p parameters, _ *refusal) {
	values, err := url.ParseQuery(u.RawQuery)
	if err != nil {
		return p, refuse(http.StatusBadRequest, "the URL's parameters cannot be read: %v", err)
	}
	if values.Has("query") {
		p.Query = new(values.Get("query"))
	}
	p.OperationName = values.Get("operationName")
	p.Variables = jsontext.Value(values.Get("variables"))
	p.Extensions = jsontext.Value(values.Get("extensions"))
	return p, nil
}

func (h *handler) fromBody(r *http.Request) (p parameters, _ *refusal) {
	// Any web page may post a form or plain text to any address, but not JSON.
	if media, params, err := mime.ParseMediaType(r.Header.Get("Content-Type")); err != nil || media != plainJSON || !isUTF8(params) {
		return p, refuse(http.StatusUnsupportedMediaType, "Content-Type must be %s, in UTF-8", plainJSON)
	}
	body, err := io.ReadAll(charset.NewReader(http.MaxBytesReader(nil, r.Body, h.MaxBody)))
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return p, &refusal{http.StatusRequestEntityTooLarge, exec.Errorf(exec.TooLarge, "the request is over the limit of %d bytes", tooLarge.Limit)}
	}
	if err == nil {
		err = json.Unmarshal(body, &p)
	}
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		return p, refuse(http.StatusBadRequest, "the body must be a JSON object with the strings query and operationName; %q holds something else", wrong.JSONPointer)
	}
	if err != nil {
		return p, refuse(http.StatusBadRequest, "the body cannot be read as JSON: %v", err)
	}
	return p, nil
}

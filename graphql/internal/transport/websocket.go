package transport

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

const (
	protocol = "graphql-transport-ws"
	initTime = 10 * time.Second
	// Sockets that have yet to show a token are counted apart, so that they cannot crowd out the others.
	maxStrangers    = 1000
	maxSockets      = 2000
	maxInitBytes    = 64 << 10
	maxMessageBytes = 1 << 20
	maxOperations   = 100 // at once, on a socket
	maxIDBytes      = 256
)

// The protocol's reasons for closing a socket.
const (
	closeBadRequest   websocket.StatusCode = 4400
	closeUnauthorized websocket.StatusCode = 4401
	closeForbidden    websocket.StatusCode = 4403
	closeBadProtocol  websocket.StatusCode = 4406
	closeInitTimeout  websocket.StatusCode = 4408
	closeIDTaken      websocket.StatusCode = 4409
	closeInitRepeated websocket.StatusCode = 4429
)

type message struct {
	ID      string         `json:"id,omitzero"`
	Type    string         `json:"type"`
	Payload jsontext.Value `json:"payload,omitzero"`
}

// socket is one connection that speaks graphql-transport-ws.
type socket struct {
	*handler
	conn *websocket.Conn
	cork *corkedConn

	mu         sync.Mutex
	operations map[string]*context.CancelFunc
	running    sync.WaitGroup
	turns      chan struct{} // operations that the client has ended count until they have stopped
}

func (h *handler) serveSocket(w http.ResponseWriter, r *http.Request) {
	select {
	case h.strangers <- struct{}{}:
	default:
		w.Header().Set("Retry-After", "1")
		write(w, plainJSON, http.StatusServiceUnavailable, failure(exec.Errorf(exec.Unavailable, "%d sockets are being opened. Try again", maxStrangers)))
		return
	}
	known := sync.OnceFunc(func() { <-h.strangers })
	defer known()
	// The origin has been checked, as for every request, before it gets here.
	cork := new(corkedConn)
	conn, err := websocket.Accept(corkingWriter{w, cork}, r, &websocket.AcceptOptions{Subprotocols: []string{protocol}, InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	s := &socket{handler: h, conn: conn, cork: cork, operations: map[string]*context.CancelFunc{}, turns: make(chan struct{}, 2*maxOperations)}
	ctx, admitted := s.admit(context.WithoutCancel(r.Context()))
	if known(); !admitted {
		return
	}
	select {
	case h.sockets <- struct{}{}:
		defer func() { <-h.sockets }()
		s.serve(ctx)
	default:
		s.close(websocket.StatusTryAgainLater, "the node serves its limit of %d sockets", maxSockets)
	}
}

func (s *socket) close(code websocket.StatusCode, format string, args ...any) {
	const maxReasonBytes = 123
	reason := fmt.Sprintf(format, args...)
	_ = s.conn.Close(code, strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], ""))
}

// read returns the next message that is not a ping or pong, which it has read into a body. It reports false once the socket is closed.
func (s *socket) read(body *intake.Body) (message, bool) {
	for {
		body.Release()
		ctx := context.Background() // closing the socket ends a read, and a wait for room has its own limit
		_, source, err := s.conn.Reader(ctx)
		if err == nil {
			err = body.Read(ctx, source, -1, 2*maxMessageBytes) // the connection enforces the limit
		}
		if errors.Is(err, intake.ErrNoRoom) {
			s.close(websocket.StatusTryAgainLater, "%v", err)
		}
		if err != nil {
			return message{}, false
		}
		var m message
		switch err := json.Unmarshal(body.Data, &m); {
		case err != nil:
			s.close(closeBadRequest, "a message must be a JSON object with the strings type and id")
			return m, false
		case m.Type == "ping":
			_ = s.send(message{Type: "pong"}) // a failure closes the socket
		case m.Type != "pong":
			return m, true
		}
	}
}

// admit waits for connection_init, and gives a context with the caller. A token in that message beats the request's own.
func (s *socket) admit(ctx context.Context) (context.Context, bool) {
	if s.conn.Subprotocol() != protocol {
		s.close(closeBadProtocol, "the subprotocol must be %s", protocol)
		return nil, false
	}
	s.conn.SetReadLimit(maxInitBytes)
	late := time.AfterFunc(initTime, func() { s.close(closeInitTimeout, "connection_init did not come within %v", initTime) })
	body := s.Memory.Body(auth.Principal{}, initTime)
	defer body.Release()
	m, open := s.read(body)
	late.Stop()
	switch {
	case !open:
		return nil, false
	case m.Type == "subscribe":
		s.close(closeUnauthorized, "connection_init must come first")
		return nil, false
	case m.Type != "connection_init" || !isObjectOrNull(m.Payload):
		s.close(closeBadRequest, "the first message must be connection_init, with an object as its payload")
		return nil, false
	}
	gate := auth.GateOf(ctx)
	if gate.Authenticator == nil {
		return ctx, true
	}
	gate.Token = cmp.Or(tokenIn(m.Payload), gate.Token)
	if gate.Token == "" {
		s.close(closeForbidden, `a token is needed: send {"authorization": "Bearer TOKEN"} as the payload of connection_init`)
		return nil, false
	}
	try, cancel := context.WithTimeout(ctx, initTime)
	defer cancel()
	caller, err := gate.Authenticator.Authenticate(try, gate.Token)
	if err != nil {
		s.closeFor(err)
	}
	return auth.WithGate(auth.WithPrincipal(ctx, caller), gate), err == nil
}

// tokenIn finds a token wherever clients are used to putting it.
func tokenIn(payload jsontext.Value) string {
	var params struct {
		Authorization, Token string
		Headers              struct{ Authorization string }
	}
	_ = json.Unmarshal(payload, &params, json.MatchCaseInsensitiveNames(true)) // what cannot be read holds no token
	token := strings.TrimSpace(cmp.Or(params.Authorization, params.Headers.Authorization, params.Token))
	if scheme, rest, _ := strings.Cut(token, " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(rest)
	}
	return token
}

func (s *socket) closeFor(cause error) {
	switch {
	case errors.Is(cause, auth.ErrUnknownToken):
		s.close(closeForbidden, "%v", cause)
	case errors.Is(cause, errStopping):
		s.close(websocket.StatusGoingAway, "%v", cause)
	case errors.Is(cause, errGone), errors.Is(cause, context.Canceled):
		_ = s.conn.CloseNow()
	default:
		s.close(websocket.StatusTryAgainLater, "the token cannot be checked at present")
	}
}

func (s *socket) serve(ctx context.Context) {
	defer s.running.Wait()
	ctx, end := s.stayOpen(ctx, func(context.Context) error { return s.send(message{Type: "pong"}) })
	defer end()
	s.running.Go(func() {
		<-ctx.Done()
		s.closeFor(context.Cause(ctx))
	})
	s.conn.SetReadLimit(maxMessageBytes)
	for open := s.send(message{Type: "connection_ack"}) == nil; open; {
		var m message
		body := s.Memory.Body(auth.PrincipalOf(ctx), queryTime)
		m, open = s.read(body)
		if open && ctx.Err() == nil && m.Type == "subscribe" {
			s.begin(ctx, m, body)
			continue
		}
		body.Release()
		if !open || ctx.Err() != nil {
			continue
		}
		switch m.Type {
		case "complete":
			s.mu.Lock()
			if cancel := s.operations[m.ID]; cancel != nil {
				(*cancel)()
				delete(s.operations, m.ID)
			}
			s.mu.Unlock()
		case "connection_init":
			s.close(closeInitRepeated, "connection_init came twice")
			open = false
		default:
			s.close(closeBadRequest, "a client cannot send a message of the type %.40q", m.Type)
			open = false
		}
	}
}

// begin starts an operation. A subscription's start is fixed before the next message is read, so
// that it has the events of a mutation sent behind it, and a pong tells that it is in place.
// The message's body keeps its room until a query or mutation has ended, or a subscription is in place.
func (s *socket) begin(ctx context.Context, m message, body *intake.Body) {
	started := false
	defer func() {
		if !started {
			body.Release()
		}
	}()
	var p parameters
	if m.ID == "" || len(m.ID) > maxIDBytes || json.Unmarshal(m.Payload, &p) != nil || p.Query == nil || !isObjectOrNull(p.Variables) {
		s.close(closeBadRequest, "subscribe needs an id of at most %d bytes, and a payload with a query", maxIDBytes)
		return
	}
	ctx, cancel := context.WithCancel(ctx)
	s.mu.Lock()
	taken, full := s.operations[m.ID] != nil, len(s.operations) >= maxOperations
	if !taken && !full {
		s.operations[m.ID] = &cancel
	}
	s.mu.Unlock()
	switch {
	case taken:
		cancel()
		s.close(closeIDTaken, "Subscriber for %s already exists", m.ID)
		return
	case full:
		cancel()
		_ = sendPayload(s, m.ID, "error", []*exec.Error{exec.Errorf(exec.LimitExceeded, "the socket runs its limit of %d operations", maxOperations)})
		return
	}
	s.turns <- struct{}{}
	ready := make(chan struct{})
	started, body.Data = true, nil
	s.running.Go(func() {
		defer body.Release()
		defer func() { <-s.turns }()
		defer cancel()
		opened := sync.OnceFunc(func() { close(ready) })
		defer opened()
		errs := s.run(ctx, m.ID, exec.Request{Query: *p.Query, OperationName: p.OperationName, Variables: p.Variables}, body, opened)
		s.mu.Lock()
		if s.operations[m.ID] == &cancel {
			delete(s.operations, m.ID)
		}
		s.mu.Unlock()
		switch { // a failure to send closes the socket
		case ctx.Err() != nil:
		case errs != nil:
			_ = sendPayload(s, m.ID, "error", errs)
		default:
			_ = s.send(message{ID: m.ID, Type: "complete"})
		}
	})
	<-ready
}

func (s *socket) run(ctx context.Context, id string, request exec.Request, body *intake.Body, opened func()) (errs []*exec.Error) {
	defer func() { // no HTTP server stands behind this goroutine
		if cause := recover(); cause != nil {
			errs = []*exec.Error{s.Schema.Explain(ctx, fmt.Errorf("panic: %v", cause))}
		}
	}()
	operation, errs := s.Schema.Prepare(request)
	if errs != nil {
		return errs
	}
	var err *exec.Error
	if operation.Kind == ast.Subscription {
		inPlace := func() {
			body.Release()
			opened()
		}
		err = s.stream(ctx, request, operation, "", inPlace, func(messages []exec.Message) error { return s.sendNext(id, messages) })
	} else {
		opened()
		var response exec.Response
		if response, err = s.execute(ctx, operation, ""); err == nil && ctx.Err() == nil {
			_ = sendPayload(s, id, "next", response)
		}
	}
	if err != nil {
		return []*exec.Error{err}
	}
	return nil
}

package transport

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/coder/websocket"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/jobledger/jobledger/commands/intake"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

const (
	protocol = "graphql-transport-ws"
	// Sockets that have yet to show a token are counted apart, so that they cannot crowd out the others.
	maxUnauthenticated = 1000
	maxSockets         = 2000
	maxMessageBytes    = 1 << 20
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
	case h.unauthenticated <- struct{}{}:
	default:
		w.Header().Set("Retry-After", "1")
		busy := exec.Errorf(exec.Unavailable, "%d sockets are being opened. Try again", maxUnauthenticated)
		write(w, plainJSON, http.StatusServiceUnavailable, failure(busy))
		return
	}
	leaveUnauthenticated := sync.OnceFunc(func() { <-h.unauthenticated })
	defer leaveUnauthenticated()
	// The origin has been checked, as for every request, before it gets here.
	cork := new(corkedConn)
	conn, err := websocket.Accept(corkingWriter{w, cork}, r, &websocket.AcceptOptions{Subprotocols: []string{protocol}, InsecureSkipVerify: true})
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	s := &socket{handler: h, conn: conn, cork: cork, operations: map[string]*context.CancelFunc{}, turns: make(chan struct{}, 2*maxOperations)}
	ctx, admitted := s.admit(context.WithoutCancel(r.Context()))
	leaveUnauthenticated()
	if !admitted {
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
			s.end(m.ID)
		case "connection_init":
			s.close(closeInitRepeated, "connection_init came twice")
			open = false
		default:
			s.close(closeBadRequest, "a client cannot send a message of the type %.40q", m.Type)
			open = false
		}
	}
}

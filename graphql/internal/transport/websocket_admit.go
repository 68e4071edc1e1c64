package transport

import (
	"cmp"
	"context"
	"strings"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/jobledger/jobledger/internal/auth"
)

const (
	initTime     = 10 * time.Second
	maxInitBytes = 64 << 10
)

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

package httpapi

import (
	"context"
	"errors"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/tracing"
)

// requiring lets only callers with a permission through, and puts them into the context.
func (s *server) requiring(m Mount, next http.Handler) http.Handler {
	return s.handle(func(w http.ResponseWriter, r *http.Request) error {
		ctx := auth.WithGate(r.Context(), auth.Gate{Authenticator: s.Authenticator, Token: tokenOf(r)})
		if !s.NoAuth && tokenOf(r) == "" && opensSocket(r) {
			next.ServeHTTP(w, r.WithContext(ctx))
			return nil
		}
		if r.Method == http.MethodPost { // not a socket, whose calls have nothing to do with its opening
			ctx = tracing.Extract(ctx, r.Header.Get("Traceparent"), strings.Join(r.Header.Values("Tracestate"), ","))
		}
		caller, err := s.authenticate(w, r)
		if err == nil {
			err = caller.Require(m.Permission)
		}
		if err == nil && m.AllTypes {
			err = caller.RequireAllTypes("use " + m.Pattern)
		}
		if err == nil {
			next.ServeHTTP(w, r.WithContext(auth.WithPrincipal(ctx, caller)))
		}
		return err
	})
}

// opensSocket reports whether a request is for GraphQL over WebSocket, whose first message may bring the token.
func opensSocket(r *http.Request) bool {
	return r.Pattern == "/graphql" && r.Method == http.MethodGet && strings.EqualFold(r.Header.Get("Upgrade"), "websocket")
}

func (s *server) authenticate(w http.ResponseWriter, r *http.Request) (auth.Principal, error) {
	if s.NoAuth {
		return auth.Anonymous(), nil
	}
	detail := "a token is needed: send it as Authorization: Bearer, or as the password of Basic. `jobledger token create` makes one"
	if token := tokenOf(r); token != "" {
		ctx, cancel := context.WithTimeout(r.Context(), s.Timeout)
		defer cancel()
		caller, err := s.Authenticator.Authenticate(ctx, token)
		if !errors.Is(err, auth.ErrUnknownToken) {
			return caller, err
		}
		detail = err.Error()
	}
	// Basic comes first for clients that read only one challenge. A page's script gets none, or the browser would prompt.
	if dest := r.Header.Get("Sec-Fetch-Dest"); dest == "" || dest == "document" {
		w.Header().Add("WWW-Authenticate", `Basic realm="Jobledger"`)
	}
	w.Header().Add("WWW-Authenticate", `Bearer realm="Jobledger"`)
	return auth.Principal{}, refuse(http.StatusUnauthorized, "%s", detail)
}

func tokenOf(r *http.Request) string {
	if _, password, basic := r.BasicAuth(); basic {
		return strings.TrimSpace(password)
	}
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return strings.TrimSpace(token)
	}
	return ""
}

// admitBrowser refuses what other web pages make a browser send, and answers the
// preflights of those that are allowed. It applies with tokens too, since a
// browser adds a Basic password that it remembers by itself.
func (s *server) admitBrowser(w http.ResponseWriter, r *http.Request) (answered bool, err error) {
	header, origin, site := w.Header(), r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	header.Add("Vary", "Origin")
	if s.NoAuth && !s.ownName(r.Host) {
		return false, refuse(http.StatusForbidden, "without authentication, this node answers only as localhost or a loopback address, not as %.100q", r.Host)
	}
	if s.origins[origin] {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Expose-Headers", "Retry-After, Content-Disposition, Jobledger-Content-Type")
		if r.Method != http.MethodOptions || r.Header.Get("Access-Control-Request-Method") == "" {
			return false, nil
		}
		header.Set("Access-Control-Allow-Methods", "GET, POST")
		header.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
		header.Set("Access-Control-Max-Age", "600")
		header.Add("Vary", "Access-Control-Request-Headers")
		w.WriteHeader(http.StatusNoContent)
		return true, nil
	}
	_, originHost, _ := strings.Cut(origin, "://")
	followsLink := r.Method == http.MethodGet && r.Header.Get("Sec-Fetch-Dest") == "document"
	switch {
	case site == "same-origin": // the browser knows best when a proxy rewrites Host
	case origin != "" && !strings.EqualFold(originHost, r.Host):
		return false, refuse(http.StatusForbidden, "web pages of the origin %.100q may not call this node. Start it with --allow-origin to let them", origin)
	case site != "" && site != "none" && !followsLink:
		return false, refuse(http.StatusForbidden, "other web pages may not embed or call this node")
	}
	return false, nil
}

// ownName reports whether a Host is one that no stranger's DNS can point here, or an allowed origin's.
func (s *server) ownName(host string) bool {
	host = strings.ToLower(host)
	name := strings.TrimSuffix((&url.URL{Host: host}).Hostname(), ".")
	address, err := netip.ParseAddr(name)
	return name == "localhost" || err == nil && address.IsLoopback() || s.origins["http://"+host] || s.origins["https://"+host]
}

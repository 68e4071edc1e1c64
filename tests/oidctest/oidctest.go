// Package oidctest is an OpenID Connect provider on loopback.
package oidctest

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"

	"github.com/go-jose/go-jose/v4"
	"github.com/stretchr/testify/require"
)

// Audience is that of the provider's tokens.
const Audience = "jobledger"

// Provider signs tokens and publishes its key.
type Provider struct {
	URL     string
	Away    atomic.Bool  // makes it answer 503
	Fetches atomic.Int32 // of its keys
	t       testing.TB
	key     atomic.Pointer[jose.JSONWebKey]
}

// Start serves a provider until the test ends.
func Start(t testing.TB) *Provider {
	p := &Provider{t: t}
	p.Rotate()
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case p.Away.Load():
			w.WriteHeader(http.StatusServiceUnavailable)
		case r.URL.Path == "/.well-known/openid-configuration":
			fmt.Fprintf(w, `{"issuer":%q,"jwks_uri":%q}`, p.URL, p.URL+"/keys")
		default:
			p.Fetches.Add(1)
			_ = json.NewEncoder(w).Encode(jose.JSONWebKeySet{Keys: []jose.JSONWebKey{p.key.Load().Public()}})
		}
	}))
	p.URL = "http://" + server.Listener.Addr().String()
	server.Start()
	t.Cleanup(server.Close)
	return p
}

// Rotate replaces the key.
func (p *Provider) Rotate() {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(p.t, err)
	p.key.Store(&jose.JSONWebKey{Key: key, KeyID: rand.Text(), Use: "sig"})
}

// Token signs the token of the subject ann, valid for an hour, with the claims of a JSON object laid over it.
func (p *Provider) Token(claims string) string {
	var all, given map[string]json.RawMessage
	usual := fmt.Appendf(nil, `{"iss":%q,"aud":%q,"sub":"ann","exp":%d}`, p.URL, Audience, time.Now().Add(time.Hour).Unix())
	require.NoError(p.t, json.Unmarshal(usual, &all))
	require.NoError(p.t, json.Unmarshal([]byte(claims), &given))
	maps.Copy(all, given)
	payload, err := json.Marshal(all)
	require.NoError(p.t, err)
	signer, err := jose.NewSigner(jose.SigningKey{Algorithm: jose.ES256, Key: p.key.Load()}, nil)
	require.NoError(p.t, err)
	signed, err := signer.Sign(payload)
	require.NoError(p.t, err)
	token, err := signed.CompactSerialize()
	require.NoError(p.t, err)
	return token
}

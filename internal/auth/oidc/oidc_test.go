package oidc

import (
	"encoding/base64"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/tests/oidctest"
)

func accepting(p *oidctest.Provider, change func(*Options)) *provider {
	opts := Options{
		Issuer: p.URL, Audience: oidctest.Audience, NameClaim: "sub", RolesClaim: "roles", TypesClaim: "types",
		Client: http.DefaultClient, Logger: slog.New(slog.DiscardHandler),
	}
	change(&opts)
	return New(opts).(*provider)
}

func TestClaimsMakeTheCaller(t *testing.T) {
	p := oidctest.Start(t)
	caller, err := accepting(p, func(*Options) {}).Authenticate(t.Context(), p.Token(`{"roles":["viewer","cook","operator"],"types":"b a b"}`))
	require.NoError(t, err)
	assert.Equal(t, auth.Principal{Name: "oidc:ann", Role: auth.Operator, Types: []string{"a", "b"}}, caller)

	caller, err = accepting(p, func(*Options) {}).Authenticate(t.Context(), p.Token(`{"roles":"viewer","sub":"scheduler"}`))
	require.NoError(t, err)
	assert.Equal(t, "oidc:scheduler", caller.Name)

	mapped := accepting(p, func(o *Options) {
		o.NameClaim, o.RolesClaim, o.Roles = "email", "https://plant.example/access.groups", map[string]string{"quality": "auditor"}
	})
	const ann = `"email":"ann@plant.example","https://plant.example/access":{"groups":["admin","quality"]}`
	caller, err = mapped.Authenticate(t.Context(), p.Token(`{`+ann+`}`))
	require.NoError(t, err)
	assert.Equal(t, auth.Principal{Name: "oidc:ann@plant.example", Role: auth.Auditor}, caller)
	_, err = mapped.Authenticate(t.Context(), p.Token(`{`+ann+`,"email_verified":false}`))
	assert.ErrorContains(t, err, "not verified")
}

func TestABadTokenIsRefusedWithItsFault(t *testing.T) {
	p := oidctest.Start(t)
	a := accepting(p, func(*Options) {})
	viewer, admin := strings.Split(p.Token(`{"roles":"viewer"}`), "."), strings.Split(p.Token(`{"roles":"admin"}`), ".")
	unsigned := base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + admin[1] + "."
	for token, words := range map[string]string{
		p.Token(`{"roles":"admin","exp":86400}`):                   "expired at 1970-01-02",
		p.Token(`{"roles":"admin","nbf":99999999999}`):             "nbf",
		p.Token(`{"roles":"admin","aud":"shop"}`):                  "audience",
		p.Token(`{"roles":"admin","iss":"https://other.example"}`): "different provider",
		p.Token(`{"roles":"admin","sub":"a\nb"}`):                  "control character",
		p.Token(`{"roles":"admin","sub":"\u202ereludehcs"}`):       "direction",
		p.Token(`{"roles":"admin","sub":""}`):                      `no claim "sub"`,
		p.Token(`{"roles":"admin","types":[]}`):                    "names no job type",
		p.Token(`{"roles":["cook"]}`):                              "no role",
		oidctest.Start(t).Token(`{"roles":"admin"}`):               "does not list",
		viewer[0] + "." + admin[1] + "." + viewer[2]:               "signature",
		unsigned: "refused", "a.b.c": "malformed", "jl_other": "unknown",
	} {
		_, err := a.Authenticate(t.Context(), token)
		assert.ErrorIs(t, err, auth.ErrUnknownToken, words)
		assert.ErrorContains(t, err, words)
	}
}

func TestKeysFollowTheProviderAndOutlastItsAbsence(t *testing.T) {
	p := oidctest.Start(t)
	a := accepting(p, func(*Options) {})
	check := func(token string, age time.Duration) error {
		if known := a.keys.latest.Load(); !known.at.IsZero() {
			known.at = time.Now().Add(-age)
		}
		_, err := a.Authenticate(t.Context(), token)
		return err
	}
	old := p.Token(`{"roles":"viewer"}`)
	p.Away.Store(true)
	err := check(old, 0)
	require.ErrorIs(t, err, auth.ErrProviderAway)
	require.NotErrorIs(t, err, auth.ErrUnknownToken)
	p.Away.Store(false)
	require.NoError(t, check(old, 2*fetchPause))
	p.Away.Store(true)
	require.NoError(t, check(old, 2*keyLife))
	p.Away.Store(false)
	require.NoError(t, check(old, 2*keyLife))

	p.Rotate()
	fresh, fetches := p.Token(`{"roles":"viewer"}`), p.Fetches.Load()
	require.ErrorIs(t, check(fresh, 0), auth.ErrUnknownToken)
	assert.Equal(t, fetches, p.Fetches.Load(), "it has only just asked")
	require.NoError(t, check(fresh, 2*fetchPause))
	require.ErrorIs(t, check(old, 0), auth.ErrUnknownToken)
}

func TestAnAgentIsBoundByItsNameOrByAClaim(t *testing.T) {
	p := oidctest.Start(t)
	token := p.Token(`{"roles":"agent","site":"north"}`)
	caller, err := accepting(p, func(*Options) {}).Authenticate(t.Context(), token)
	require.NoError(t, err)
	assert.NoError(t, caller.RequireAgent("ann"))
	assert.Error(t, caller.RequireAgent("north"))

	byClaim := accepting(p, func(o *Options) { o.AgentClaim = "site" })
	caller, err = byClaim.Authenticate(t.Context(), token)
	require.NoError(t, err)
	assert.NoError(t, caller.RequireAgent("north"))
	assert.Error(t, caller.RequireAgent("ann"))
	_, err = byClaim.Authenticate(t.Context(), p.Token(`{"roles":"agent"}`))
	assert.ErrorContains(t, err, `no claim "site"`)
}

func TestAWithdrawnKeyStopsWorkingThoughNoUnknownKeyIsSeen(t *testing.T) {
	p := oidctest.Start(t)
	a := accepting(p, func(*Options) {})
	token := p.Token(`{"roles":"viewer"}`)
	_, err := a.Authenticate(t.Context(), token)
	require.NoError(t, err)
	p.Rotate()
	a.keys.latest.Load().at = time.Now().Add(-keyLife)
	_, err = a.Authenticate(t.Context(), token)
	assert.ErrorIs(t, err, auth.ErrUnknownToken)
	assert.EqualValues(t, 2, p.Fetches.Load())
}

// Package oidc accepts the signed tokens of an OpenID Connect provider.
//
// It contacts the provider only for its keys, and not before the first token comes,
// so a provider that is away keeps neither a node from starting nor other tokens from working.
package oidc

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/coreos/go-oidc/v3/oidc"

	"github.com/jobledger/jobledger/domain"
	"github.com/jobledger/jobledger/internal/auth"
)

// Options says whose tokens to accept, and how to read them. A claim is named in full, or by a path with dots.
type Options struct {
	Issuer, Audience      string
	NameClaim, RolesClaim string
	// Roles gives the role for a value of RolesClaim. Without it, the values are the roles' own names.
	Roles map[string]string
	// TypesClaim, in the tokens that have it, limits their holders to job types.
	TypesClaim string
	// AgentClaim names the agent that a holder with the role agent speaks for. By default NameClaim does.
	AgentClaim string
	Client     *http.Client
	Logger     *slog.Logger
}

const maxTokenBytes = 32 << 10

var algorithms = []string{oidc.RS256, oidc.RS384, oidc.RS512, oidc.PS256, oidc.PS384, oidc.PS512, oidc.ES256, oidc.ES384, oidc.ES512, oidc.EdDSA}

// byRank decides for the holder of several roles.
var byRank = []auth.Role{auth.Admin, auth.Operator, auth.Auditor, auth.Viewer, auth.Submitter, auth.Agent}

type provider struct {
	Options
	keys keyring
}

// New returns the authenticator. A caller's name is "oidc:" and the value of NameClaim, so it is never a token's.
func New(opts Options) auth.Authenticator {
	p := &provider{Options: opts}
	p.keys = keyring{Options: &p.Options, turn: make(chan struct{}, 1)}
	p.keys.latest.Store(&fetch{keys: &oidc.StaticKeySet{}})
	return p
}

// rejection says why a token is no good.
type rejection string

func (r rejection) Error() string { return string(r) }
func (rejection) Unwrap() error   { return auth.ErrUnknownToken }

func reject(format string, args ...any) error { return rejection(fmt.Sprintf(format, args...)) }

func (p *provider) Authenticate(ctx context.Context, token string) (auth.Principal, error) {
	if strings.Count(token, ".") != 2 {
		return auth.Principal{}, auth.ErrUnknownToken
	}
	if len(token) > maxTokenBytes {
		return auth.Principal{}, reject("the token has %d bytes; the limit is %d", len(token), maxTokenBytes)
	}
	signature := signatureCheck{keys: &p.keys}
	verifier := oidc.NewVerifier(p.Issuer, &signature, &oidc.Config{ClientID: p.Audience, SupportedSigningAlgs: algorithms})
	verified, err := verifier.Verify(ctx, token)
	if signature.err != nil {
		return auth.Principal{}, signature.err
	}
	if expired, ok := errors.AsType[*oidc.TokenExpiredError](err); ok {
		return auth.Principal{}, reject("the token expired at %s", expired.Expiry.UTC().Format(time.RFC3339))
	}
	var all claims
	if err == nil {
		err = verified.Claims(&all)
	}
	if err != nil {
		return auth.Principal{}, reject("the token is refused: %.300s", strings.TrimPrefix(err.Error(), "oidc: "))
	}
	return p.principal(all)
}

func (p *provider) principal(all claims) (caller auth.Principal, _ error) {
	var name string
	if json.Unmarshal(all.find(p.NameClaim), &name) != nil || name == "" {
		return caller, reject("the token has no claim %q to name its holder by", p.NameClaim)
	}
	if p.NameClaim == "email" && strings.Trim(string(all["email_verified"]), `"`) == "false" {
		return caller, reject("the token's email address is not verified")
	}
	name = "oidc:" + name
	if err := domain.CheckName("name in the token", name); err != nil {
		return caller, reject("%v", err)
	}
	// Such a character could make the name read backwards, or hide its prefix.
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }) {
		return caller, reject("the name in the token, %+q, has a character that changes the direction or the line of text", name)
	}
	values := words(all.find(p.RolesClaim))
	rank := slices.IndexFunc(byRank, func(role auth.Role) bool {
		return slices.ContainsFunc(values, func(value string) bool {
			return p.Roles[value] == string(role) || len(p.Roles) == 0 && value == string(role)
		})
	})
	if rank < 0 {
		return caller, reject("the token's claim %q gives %q no role in Jobledger", p.RolesClaim, name)
	}
	var types []string
	if limit := all.find(p.TypesClaim); p.TypesClaim != "" && limit != nil {
		types = slices.Compact(slices.Sorted(slices.Values(words(limit))))
		if len(types) == 0 {
			return caller, reject("the token's claim %q names no job type", p.TypesClaim)
		}
	}
	caller = auth.Principal{Name: name, Role: byRank[rank], Types: types}
	if caller.Role == auth.Agent {
		claim := cmp.Or(p.AgentClaim, p.NameClaim)
		var agent string
		if json.Unmarshal(all.find(claim), &agent) != nil || agent == "" {
			return auth.Principal{}, reject("the token has no claim %q with the name of the one agent that it speaks for", claim)
		}
		caller.Agents = []string{agent}
	}
	return caller, nil
}

type claims map[string]json.RawMessage

// find returns a claim, or nil. A name may itself hold dots, as a URL does.
func (c claims) find(path string) json.RawMessage {
	if value, found := c[path]; found {
		return value
	}
	for i, r := range path {
		var inner claims
		if r == '.' && json.Unmarshal(c[path[:i]], &inner) == nil {
			return inner.find(path[i+1:])
		}
	}
	return nil
}

// words reads a list of strings, or one string of words as in the claim scope.
func words(claim json.RawMessage) (list []string) {
	var text string
	if json.Unmarshal(claim, &text) == nil {
		return strings.Fields(text)
	}
	if json.Unmarshal(claim, &list) != nil {
		return nil
	}
	return list
}

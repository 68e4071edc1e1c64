package config

import (
	"net/netip"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/jobledger/jobledger/internal/auth"
)

// AccessKeys is the keys for who may reach a node and how, and for whom it tells about trouble.
type AccessKeys struct {
	Auth         Auth     `key:"auth"`
	TLS          *TLS     `key:"tls" compare:"-"`
	AllowOrigins []string `key:"allow_origins"`
	Alerts       *Alerts  `key:"alerts"`
}

func (a *AccessKeys) check(at keys) error {
	for _, text := range a.AllowOrigins {
		if _, err := auth.ParseOrigin(text); err != nil {
			return at.errorf("allow_origins", "%w", err)
		}
	}
	return nil
}

// Auth is what is accepted beside Jobledger's own tokens.
type Auth struct {
	OIDC          *OIDC `key:"oidc"`
	PublicMetrics bool  `key:"public_metrics"`
}

// OIDC is a provider whose tokens are accepted.
type OIDC struct {
	Issuer     string            `key:"issuer"`
	Audience   string            `key:"audience"`
	NameClaim  string            `key:"name_claim" default:"sub"`
	RolesClaim string            `key:"roles_claim" default:"roles"`
	Roles      map[string]string `key:"roles" oneof:"submitter viewer auditor operator admin agent"`
	TypesClaim string            `key:"types_claim"`
	AgentClaim string            `key:"agent_claim"`
	CAFile     Path              `key:"ca_file"`
	Console    *OIDCConsole      `key:"console"`
}

func (o *OIDC) check(at keys) error {
	u, err := url.Parse(o.Issuer)
	if err != nil || u.Hostname() == "" || u.Scheme != "https" && u.Scheme != "http" {
		return at.errorf("issuer", "the issuer must be a URL such as https://login.example.com/realms/plant, spelt as in its tokens")
	}
	if address, _ := netip.ParseAddr(u.Hostname()); u.Scheme == "http" && u.Hostname() != "localhost" && !address.IsLoopback() {
		return at.errorf("issuer", "the issuer must use https, or anybody on the way could replace its keys")
	}
	if o.Audience == "" {
		return at.errorf("audience", "an audience is needed, or tokens for the provider's other applications would be accepted")
	}
	if o.NameClaim == "" || o.RolesClaim == "" {
		return at.errorf("", "name_claim and roles_claim cannot be empty")
	}
	if o.Console != nil && o.Console.Token == "id" && o.Console.ClientID != o.Audience {
		return at.errorf("console", "an ID token is addressed to the client, so with token: id the audience must be %q, not %q", o.Console.ClientID, o.Audience)
	}
	return nil
}

// OIDCConsole is the public client as which the web console signs its users in at the provider.
type OIDCConsole struct {
	ClientID    string            `key:"client_id"`
	Scopes      []string          `key:"scopes"`
	Token       string            `key:"token" default:"access" oneof:"access id"`
	Parameters  map[string]string `key:"parameters"`
	TokenOrigin string            `key:"token_origin"`
}

// ownParameters are those of an authorization request on which the safety of the flow rests.
var ownParameters = []string{"client_id", "code_challenge", "code_challenge_method", "nonce", "redirect_uri", "response_mode", "response_type", "scope", "state"}

func (c *OIDCConsole) check(at keys) error {
	if c.ClientID == "" {
		return at.errorf("client_id", "a client_id is needed. Register the console at the provider as a public client")
	}
	for _, name := range ownParameters {
		if _, found := c.Parameters[name]; found {
			return at.errorf("parameters", "the console sets the parameter %s itself. Leave it out", name)
		}
	}
	if c.TokenOrigin == "" {
		return nil
	}
	origin, err := auth.ParseOrigin(c.TokenOrigin)
	if err != nil || !strings.HasPrefix(origin, "https://") || strings.ContainsAny(origin, "*;,'") {
		return at.errorf("token_origin", "%.100q is not an https origin such as https://tokens.example.com", c.TokenOrigin)
	}
	c.TokenOrigin = origin
	return nil
}

// TLS is the certificate of a node's port.
type TLS struct {
	CertFile Path `key:"cert_file"`
	KeyFile  Path `key:"key_file"`
}

func (t *TLS) check(at keys) error {
	if t.CertFile == "" || t.KeyFile == "" {
		return at.errorf("", "both cert_file and key_file are needed. They may name the same PEM file")
	}
	return nil
}

// Alerts is the webhook that is told about stalls.
type Alerts struct {
	URL        string            `key:"url"`
	Headers    map[string]string `key:"headers"`
	CAFile     Path              `key:"ca_file"`
	StalledFor time.Duration     `key:"stalled_for" default:"1m" min:"0s"`
	WaitingFor time.Duration     `key:"waiting_for" default:"15m" min:"0s"`
	Every      time.Duration     `key:"every" default:"10s" min:"50ms" max:"1h"`
}

func (a *Alerts) check(at keys) error {
	// The messages leave the values out, since any of them may be a secret.
	if u, err := url.Parse(a.URL); err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return at.errorf("url", "alerts need a url such as https://host/path")
	}
	for name, value := range a.Headers {
		a.Headers[name] = strings.TrimSpace(value)
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(a.Headers[name]) {
			return at.errorf("headers", "the header %.60q has a character that HTTP forbids in its name or value", name)
		}
	}
	return nil
}

package config

import "github.com/jobledger/jobledger/processors/template"

// HTTP is the keys of the http processor.
type HTTP struct {
	URL    string `key:"url" processor:"http file"`
	Method string `key:"method" oneof:"POST PUT PATCH DELETE GET"`

	Headers    map[string]string `key:"headers"`
	CACert     Path              `key:"ca_cert" processor:"http file"`
	ClientCert Path              `key:"client_cert"`
	ClientKey  Path              `key:"client_key"`

	OAuth2 *OAuth2  `key:"oauth2"`
	Sign   []string `key:"sign" single:"true"`

	Succeeds Expression `key:"succeeds"`
}

// OAuth2 is the client credentials with which the http processor gets its tokens.
type OAuth2 struct {
	TokenURL     string            `key:"token_url"`
	ClientID     string            `key:"client_id"`
	ClientSecret string            `key:"client_secret"`
	Scopes       []string          `key:"scopes" single:"true"`
	Parameters   map[string]string `key:"parameters"`
}

func (h *HTTP) check(at keys) error {
	if h.URL == "" {
		return at.errorf("", "the processor http needs a url")
	}
	if _, err := template.ParseURL(h.URL); err != nil {
		return at.errorf("url", "%w", err)
	}
	if at.has("sign") && len(h.Sign) == 0 {
		return at.errorf("sign", "it has no key. Give one, or remove sign")
	}
	return nil
}

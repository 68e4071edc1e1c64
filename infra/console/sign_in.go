package console

import (
	"encoding/json"
	"html"
)

// SignIn is how the console gets a token from an OpenID Connect provider. All of it is public.
// The browser runs the whole flow, so the node keeps no state and needs not know its own address.
type SignIn struct {
	Issuer   string   `json:"issuer"`
	ClientID string   `json:"clientId"`
	Scopes   []string `json:"scopes,omitempty"`
	// Parameters are added to the authorization request.
	Parameters map[string]string `json:"parameters,omitempty"`
	// UseIDToken makes the console call the API with the ID token, and not with the access token.
	UseIDToken bool `json:"useIdToken"`
	// Origins are those of the provider that the page may call.
	Origins []string `json:"origins"`
}

func (s *SignIn) metaTag() string {
	settings, _ := json.Marshal(s) // strings always encode
	return `<meta name="sign-in" content="` + html.EscapeString(string(settings)) + `" />`
}

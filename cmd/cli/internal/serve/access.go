package serve

import (
	"context"
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/jobledger/jobledger/cmd/cli/internal/terminal"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/infra/console"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/auth/oidc"
)

func securePort(s *server) (err error) {
	if len(s.flags.origins) == 0 {
		s.api.AllowOrigins = s.Config.AllowOrigins
	}
	s.listener, s.url, err = web.Secure(s.listener, s.Config.TLS, s.Logger)
	return err
}

func acceptOIDC(s *server) error {
	c := s.Config.Auth.OIDC
	if c == nil || s.flags.noAuth {
		return nil
	}
	client, err := web.ClientTrusting("auth.oidc.ca_file", c.CAFile)
	if err != nil {
		return err
	}
	s.api.Authenticator = auth.AnyOf{s.api.Authenticator, oidc.New(oidc.Options{
		Issuer: c.Issuer, Audience: c.Audience, NameClaim: c.NameClaim, RolesClaim: c.RolesClaim, Roles: c.Roles, TypesClaim: c.TypesClaim,
		AgentClaim: c.AgentClaim, Client: client, Logger: s.Logger,
	})}
	return nil
}

// consoleSignIn returns how the console signs in at the provider, or nil if it does not.
func (s *server) consoleSignIn() (*console.SignIn, error) {
	c := s.Config.Auth.OIDC
	if c == nil || c.Console == nil || s.flags.noAuth {
		return nil, nil
	}
	issuer, err := url.Parse(c.Issuer)
	if err != nil {
		return nil, err
	}
	signIn := &console.SignIn{
		Issuer: c.Issuer, ClientID: c.Console.ClientID, Scopes: c.Console.Scopes, Parameters: c.Console.Parameters,
		UseIDToken: c.Console.Token == "id", Origins: []string{issuer.Scheme + "://" + issuer.Host},
	}
	if c.Console.TokenOrigin != "" {
		signIn.Origins = append(signIn.Origins, c.Console.TokenOrigin)
	}
	return signIn, nil
}

func askForTokens(s *server) error {
	if s.flags.noAuth {
		s.Logger.Warn("asking for no tokens: every user of this machine may do everything")
		return nil
	}
	tokens := s.system.Tokens
	s.api.Authenticator = tokens
	s.tasks = append(s.tasks, func(ctx context.Context) error {
		if all, err := tokens.List(ctx); err == nil && len(all) == 0 {
			s.explainFirstToken()
		}
		return nil
	})
	return nil
}

// explainFirstToken says how to get in, for as long as nobody can. It makes no token
// itself, since a secret does not belong in a log.
func (s *server) explainFirstToken() {
	where := "--data " + shellWord(string(s.Config.Data))
	if s.Config.Database != "" {
		where = "--database URL" // the real one may hold a password
	}
	command := "jobledger token create admin --role admin " + where
	if !terminal.IsTerminal(s.Stderr) {
		s.Logger.Warn("there is no token yet; make one, and give it to commands with --token or JOBLEDGER_TOKEN", "run", command)
		return
	}
	fmt.Fprintf(s.Stderr, `
There is no token yet. To get in, run this in another terminal:

  export JOBLEDGER_TOKEN=$(%s)
  jobledger status --url %s

Or, for a trial on this machine, serve with --no-auth.

`, terminal.Line(command), s.url)
}

func shellWord(text string) string {
	if regexp.MustCompile(`^[\w./:=-]+$`).MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

package serve

import (
	"fmt"

	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/auth/oidc"
)

func securePort(s *server) (err error) {
	if len(s.flags.origins) == 0 {
		s.api.AllowOrigins = s.Config.AllowOrigins
	}
	s.listener, s.scheme, err = web.Secure(s.listener, s.Config.TLS, s.Logger)
	return err
}

func acceptOIDC(s *server) error {
	c := s.Config.Auth.OIDC
	if c == nil || s.flags.noAuth {
		return nil
	}
	client, err := web.ClientTrusting(c.CAFile)
	if err != nil {
		return fmt.Errorf("auth.oidc.ca_file: %w", err)
	}
	s.api.Authenticator = auth.AnyOf{s.api.Authenticator, oidc.New(oidc.Options{
		Issuer: c.Issuer, Audience: c.Audience, NameClaim: c.NameClaim, RolesClaim: c.RolesClaim, Roles: c.Roles, TypesClaim: c.TypesClaim,
		AgentClaim: c.AgentClaim, Client: client, Logger: s.Logger,
	})}
	return nil
}

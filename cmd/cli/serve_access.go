package cli

import (
	"context"
	"fmt"

	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/auth/oidc"
)

func securePort(_ context.Context, s *server) (err error) {
	if len(s.flags.origins) == 0 {
		s.api.AllowOrigins = s.config.AllowOrigins
	}
	s.listener, s.scheme, err = secure(s.listener, s.config.TLS, s.logger)
	return err
}

func acceptOIDC(_ context.Context, s *server) error {
	c := s.config.Auth.OIDC
	if c == nil || s.flags.noAuth {
		return nil
	}
	client, err := clientTrusting(c.CAFile)
	if err != nil {
		return fmt.Errorf("auth.oidc.ca_file: %w", err)
	}
	s.api.Authenticator = auth.AnyOf{s.api.Authenticator, oidc.New(oidc.Options{
		Issuer: c.Issuer, Audience: c.Audience, NameClaim: c.NameClaim, RolesClaim: c.RolesClaim, Roles: c.Roles, TypesClaim: c.TypesClaim,
		AgentClaim: c.AgentClaim, Client: client, Logger: s.logger,
	})}
	return nil
}

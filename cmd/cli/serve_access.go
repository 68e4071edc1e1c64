package cli

import (
	"context"
	"fmt"
	"net/http"

	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/internal/auth"
	"github.com/jobledger/jobledger/internal/auth/oidc"
	"github.com/jobledger/jobledger/internal/certs"
)

func init() {
	addServePart(-1, securePort)
	addServePart(1, acceptOIDC)
}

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

// checkAccess reads the certificates that serve would.
func (in *installation) checkAccess() error {
	cfg := in.config
	if files := cfg.TLS; files != nil {
		if _, err := certs.Server(string(files.CertFile), string(files.KeyFile), in.logger); err != nil {
			return err
		}
	}
	if _, err := clientTrusting(orZero(cfg.Auth.OIDC).CAFile); err != nil {
		return fmt.Errorf("auth.oidc.ca_file: %w", err)
	}
	if _, err := clientTrusting(orZero(cfg.Alerts).CAFile); err != nil {
		return fmt.Errorf("alerts.ca_file: %w", err)
	}
	return nil
}

// clientTrusting gives a client that follows no redirect, since that could drop a body, hand a secret on or leave https.
func clientTrusting(caFile config.Path) (*http.Client, error) {
	settings, err := certs.Trusting(string(caFile))
	if err != nil {
		return nil, err
	}
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, TLSClientConfig: settings, DisableKeepAlives: true}
	return &http.Client{Transport: transport, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}, nil
}

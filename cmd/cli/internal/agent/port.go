package agent

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"log/slog"

	"golang.org/x/sync/errgroup"

	"github.com/jobledger/jobledger/cmd/cli/internal/command"
	"github.com/jobledger/jobledger/cmd/cli/internal/config"
	"github.com/jobledger/jobledger/cmd/cli/internal/web"
	"github.com/jobledger/jobledger/infra/agent"
	"github.com/jobledger/jobledger/infra/httpapi"
	"github.com/jobledger/jobledger/internal/auth"
)

// takeSubmissions serves a node's own route for submissions, and none that would need a database.
func takeSubmissions(ctx context.Context, env *command.Env, parts *errgroup.Group, cfg *config.Config, site *agent.Agent, logger *slog.Logger) error {
	opts := httpapi.Options{Intake: site.Intake(), MaxPayload: int64(cfg.MaxPayload), NoAuth: len(cfg.Agent.Tokens) == 0, Logger: logger}
	if !opts.NoAuth {
		opts.Authenticator = siteTokens(cfg.Agent.Tokens)
	}
	api, err := httpapi.New(opts)
	if err != nil {
		return err
	}
	plain, err := web.Listen(cfg.Listen, opts.NoAuth, "name the senders and their secrets under agent.tokens")
	if err != nil {
		return err
	}
	listener, url, err := web.Secure(plain, cfg.TLS, logger)
	if err != nil {
		return errors.Join(err, plain.Close())
	}
	port := web.NewServer(api, logger)
	parts.Go(func() error { return port.Run(listener) })
	parts.Go(func() error {
		<-ctx.Done()
		port.Stop()
		return nil
	})
	fmt.Fprintln(env.Stdout, web.ListeningPrefix+url)
	return nil
}

// siteTokens is the secrets of an agent's senders, by name.
type siteTokens map[string]string

func (tokens siteTokens) Authenticate(_ context.Context, token string) (auth.Principal, error) {
	given := sha256.Sum256([]byte(token))
	for name, secret := range tokens {
		if known := sha256.Sum256([]byte(secret)); secret != "" && subtle.ConstantTimeCompare(given[:], known[:]) == 1 {
			return auth.Principal{Name: name, Role: auth.Submitter}, nil
		}
	}
	return auth.Principal{}, auth.ErrUnknownToken
}

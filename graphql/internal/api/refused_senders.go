package api

import (
	"context"

	"github.com/jobledger/jobledger/commands/refused"
	"github.com/jobledger/jobledger/graphql/internal/exec"
	"github.com/jobledger/jobledger/internal/auth"
)

var _ = feature(func(r *exec.Registry, s *system) {
	exec.Field(r, "RefusedMessageConnection.senders", func(ctx context.Context, _ refusedPage, _ exec.None) ([]refused.Sender, error) {
		return s.refusedStore().Senders(ctx, auth.PrincipalOf(ctx).Types)
	})
	exec.Object[refused.Sender](r, "RefusedSender")
})

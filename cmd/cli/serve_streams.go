package cli

import (
	"context"
	"sync"

	"github.com/spf13/pflag"
)

func init() { addServePart(0, func(*pflag.FlagSet) servePart { return endSubscriptionsOnShutdown }) }

func endSubscriptionsOnShutdown(_ context.Context, s *server) error {
	stopping := make(chan struct{})
	s.graphql.Stopping, s.onShutdown = stopping, append(s.onShutdown, sync.OnceFunc(func() { close(stopping) }))
	return nil
}

package cli

import (
	"context"
	"sync"
)

func init() { addServePart(0, endSubscriptionsOnShutdown) }

func endSubscriptionsOnShutdown(_ context.Context, s *server) error {
	stopping := make(chan struct{})
	s.graphql.Stopping, s.onShutdown = stopping, append(s.onShutdown, sync.OnceFunc(func() { close(stopping) }))
	return nil
}

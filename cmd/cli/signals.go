package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// untilSignal gives a context that the first SIGINT or SIGTERM ends. A second
// signal ends the process at once. Call release when the clean-up is over.
func (a *app) untilSignal(parent context.Context, also ...os.Signal) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(parent)
	signals, released := make(chan os.Signal, 2), make(chan struct{})
	signal.Notify(signals, append(also, os.Interrupt, syscall.SIGTERM)...)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for first := true; ; first = false {
			select {
			case <-released:
				return
			case <-signals:
				if !first {
					os.Exit(exitFailure)
				}
				cancel()
			}
		}
	})
	return ctx, func() {
		signal.Stop(signals)
		close(released)
		watcher.Wait()
		cancel()
	}
}

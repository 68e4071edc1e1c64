package command

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
)

// UntilSignal returns a context that the first SIGINT, SIGTERM or SIGHUP ends. A SIGINT or SIGTERM after
// that ends the process at once; a terminal that closes may hang up twice.
// Call release when the clean-up is over.
func (env *Env) UntilSignal(parent context.Context) (_ context.Context, release func()) {
	ctx, cancel := context.WithCancel(parent)
	signals, released := make(chan os.Signal, 2), make(chan struct{})
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	brokenPipes := make(chan os.Signal, 1)
	var watcher sync.WaitGroup
	watcher.Go(func() {
		for first := true; ; first = false {
			select {
			case <-released:
				return
			case received := <-signals:
				if received == syscall.SIGHUP {
					// Whoever read the output may be gone, and the next line of the log would be fatal.
					signal.Notify(brokenPipes, syscall.SIGPIPE)
				} else if !first {
					os.Exit(ExitFailure)
				}
				cancel()
			}
		}
	})
	return ctx, func() {
		signal.Stop(signals)
		close(released)
		watcher.Wait()
		signal.Stop(brokenPipes)
		cancel()
	}
}

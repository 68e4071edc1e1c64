// Package retry outlasts outages: it repeats a step until that succeeds or nobody waits for it.
package retry

import (
	"context"
	"log/slog"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Forever calls step until it succeeds, returns an error marked by Stop, or ctx
// ends. The pauses grow from 10 ms to half a second. It logs the first failure
// and then one every half minute, saying what failed.
func Forever[T any](ctx context.Context, log *slog.Logger, what string, step func() (T, error)) (T, error) {
	var logged time.Time
	pauses := &backoff.ExponentialBackOff{
		InitialInterval: 10 * time.Millisecond, MaxInterval: 500 * time.Millisecond, Multiplier: 2, RandomizationFactor: 0.2,
	}
	value, err := backoff.Retry(ctx, step, backoff.WithBackOff(pauses), backoff.WithMaxElapsedTime(0),
		backoff.WithNotify(func(err error, _ time.Duration) {
			if time.Since(logged) > 30*time.Second {
				logged = time.Now()
				log.Warn("cannot "+what+"; trying again", "error", err)
			}
		}))
	return value, err
}

// Do is Forever for a step without a value.
func Do(ctx context.Context, log *slog.Logger, what string, step func() error) error {
	_, err := Forever(ctx, log, what, func() (struct{}, error) { return struct{}{}, step() })
	return err
}

// Stop marks an error that trying again cannot mend.
func Stop(err error) error { return backoff.Permanent(err) }

// Sleep waits for a time, or until ctx ends, and then gives ctx's error.
func Sleep(ctx context.Context, d time.Duration) error {
	if d > 0 {
		timer := time.NewTimer(d)
		defer timer.Stop()
		select {
		case <-timer.C:
		case <-ctx.Done():
		}
	}
	return ctx.Err()
}

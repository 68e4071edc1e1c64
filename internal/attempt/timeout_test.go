package attempt_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/attempt"
)

func TestAPausedTimeoutRunsOnAfterwardsAndEndsLikeADeadline(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		var outcome attempt.Outcome
		call := attempt.Call{Type: "t", Timeout: time.Minute, Record: new(attempt.Record)}
		call.Run(attempt.NewScope(t.Context()), func(ctx context.Context) error {
			derived, cancel := context.WithCancel(ctx)
			defer cancel()
			time.Sleep(time.Second)
			resume := attempt.PauseTimeout(ctx)
			time.Sleep(time.Hour)
			resume()
			deadline, _ := ctx.Deadline()
			<-derived.Done()
			<-ctx.Done()
			assert.Equal(t, time.Hour+time.Minute, time.Since(began))
			assert.WithinDuration(t, deadline, time.Now(), 0)
			assert.Equal(t, context.DeadlineExceeded, ctx.Err())
			assert.Equal(t, context.DeadlineExceeded, derived.Err())
			return ctx.Err()
		}, func(o attempt.Outcome) { outcome = o })
		assert.Contains(t, outcome.Failure(time.Now(), false).Error, "timed out after 1m0s")
	})
}

func TestAProcessorThatIgnoresTheEndOfItsScopeIsGivenUp(t *testing.T) {
	cause := errors.New("enough")
	for name, c := range map[string]struct{ parent, beforeTheCall bool }{
		"cancelled": {}, "cancelled before the call": {beforeTheCall: true},
		"its parent ends": {parent: true}, "its parent has ended": {parent: true, beforeTheCall: true},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				parent, endParent := context.WithCancelCause(t.Context())
				defer endParent(nil)
				scope := attempt.NewScope(parent)
				end := scope.Cancel
				if c.parent {
					end = endParent
				}
				if c.beforeTheCall {
					end(cause)
				}
				outcomes := make(chan attempt.Outcome, 2)
				call := attempt.Call{Type: "t", Timeout: time.Hour, Record: new(attempt.Record)}
				call.Run(scope, func(context.Context) error {
					if !c.beforeTheCall {
						end(cause)
					}
					time.Sleep(time.Minute)
					return nil
				}, func(o attempt.Outcome) { outcomes <- o })
				outcome := <-outcomes
				assert.True(t, outcome.Abandoned())
				assert.Equal(t, cause, outcome.Cause)
				assert.Empty(t, outcomes)
			})
		})
	}
}

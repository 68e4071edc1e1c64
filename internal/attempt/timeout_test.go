package attempt_test

import (
	"context"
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
		call.Run(t.Context(), func(ctx context.Context) error {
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

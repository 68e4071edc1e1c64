package retry_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/jobledger/jobledger/internal/retry"
)

func TestLongOutageIsOutlastedWithFewLogLines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var logged strings.Builder
		back := time.Now().Add(time.Hour)
		assert.NoError(t, retry.Do(t.Context(), slog.New(slog.NewTextHandler(&logged, nil)), "write", func() error {
			if time.Now().Before(back) {
				return io.EOF
			}
			return nil
		}))
		assert.Less(t, time.Since(back), time.Second)
		assert.InDelta(t, 120, strings.Count(logged.String(), "cannot write"), 3)
	})
}

func TestRetriesEndOnStopOrWithTheContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		quiet, final := slog.New(slog.DiscardHandler), errors.New("final")
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		assert.ErrorIs(t, retry.Do(ctx, quiet, "write", func() error { return retry.Stop(final) }), final)
		assert.ErrorIs(t, retry.Do(ctx, quiet, "write", func() error { return io.EOF }), context.DeadlineExceeded)
	})
}

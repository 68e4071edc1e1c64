package projections_test

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/projections"
	"github.com/jobledger/jobledger/projections/query"
)

func TestTheLogNamesAProjectionsErrorAndDoesNotQuoteIt(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.submit("salary", "q")
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	runner, err := projections.NewRunner(query.RunnerOptions{Pool: r.pool, Log: r.log, Blobs: r.blobs, Logger: slog.New(slog.NewTextHandler(log, nil))},
		notes("refusing", func(_ context.Context, _ *projections.Batch, text string) error { return errors.New("no " + text) }),
		notes("panicking", func(_ context.Context, _ *projections.Batch, text string) error { panic(text) }),
		notes("deadlocked", func(_ context.Context, _ *projections.Batch, text string) error {
			return fmt.Errorf("store %s: %w", text, &pgconn.PgError{Code: "40P01"})
		}))
	require.NoError(t, err)
	require.NoError(t, runner.Setup(r.ctx))
	ctx, cancel := context.WithCancel(r.ctx)
	done := make(chan error)
	go func() { done <- runner.Run(ctx, "test") }()
	defer func() {
		cancel()
		assert.ErrorIs(t, <-done, context.Canceled)
	}()

	var said []byte
	require.EventuallyWithT(t, func(t *assert.CollectT) {
		said, _ = os.ReadFile(log.Name())
		assert.Regexp(t, `has stopped.*projection=refusing.*its code returned an error`, string(said))
		assert.Regexp(t, `has stopped.*projection=panicking.*its code panicked`, string(said))
		assert.Regexp(t, `trying again.*projection=deadlocked.*SQLSTATE 40P01`, string(said))
	}, waitTimeout, 20*time.Millisecond)
	assert.NotContains(t, string(said), "salary")
	assert.Contains(t, r.await("refusing", stopped).Error, "no salary")
}

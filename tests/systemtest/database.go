package systemtest

import (
	"context"
	"log/slog"
	"sync"
	"testing"

	"github.com/jackc/pgx/v5"
	"github.com/stretchr/testify/require"

	"github.com/jobledger/jobledger/app"
	"github.com/jobledger/jobledger/tests/pgtest"
)

// template has all tables. Copying it takes a fraction of the time that making them does.
var template = sync.OnceValues(func() (pgtest.Template, error) {
	return pgtest.NewTemplate(func(url string) error {
		system, err := app.Open(context.Background(), app.Options{URL: url, Logger: slog.New(slog.DiscardHandler)})
		if err == nil {
			system.Close()
		}
		return err
	})
})

// Database makes a database that has Jobledger's tables and no commit, and drops it when the test ends.
// A test that needs one without tables calls pgtest.URL.
func Database(t testing.TB) string {
	t.Helper()
	original, err := template()
	require.NoError(t, err)
	url := original.Copy(t)
	conn, err := pgx.Connect(t.Context(), url)
	require.NoError(t, err)
	defer conn.Close(t.Context())
	_, err = conn.Exec(t.Context(), `UPDATE jobledger.identity SET id = DEFAULT, kind = NULL`) // each copy is another ledger
	require.NoError(t, err)
	return url
}
